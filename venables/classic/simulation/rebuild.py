"""From a row back to the game that it stands for."""

from typing import cast

from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import MOVES
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import two_people
from venables.classic.simulation.figures import follow_path, log_of
from venables.classic.simulation.series import ClassicSeries
from venables.classic.simulation.starts import StoredStarts
from venables.common import checks
from venables.common.runs.stored import StoredRow
from venables.common.seats import set_seating, simulated
from venables.errors import VenablesError


def rebuild(stored: StoredRow) -> Game:
    has_path = bool(stored.script) or stored.is_forfeit or stored["moves"] == 0
    series, index = _series_of(stored, has_path)
    game = series.new_game(index)
    if has_path:
        follow_path(game, stored.script or "")
    else:
        replayed(game, (MOVES[move] for move in series.logged(index).moves))
    stored.confirm(series, log_of(game).tally)
    return set_seating(game, simulated(two_people().seats, stored.player_names(2)))


def _series_of(stored: StoredRow, has_path: bool) -> tuple[ClassicSeries, int]:
    """The run that the row came from, and its number there."""
    index = checks.integer("game", stored["game"], 0, 2**62)
    rules = cast(Rules, stored.rules)
    start = None if stored["start"] is None else StoredStarts(stored["start"], rules)
    # With its start and its path, a game owes nothing to its numbers.
    if stored.opening not in (index, index // 2) and not (start and has_path):
        raise VenablesError(f"Game {index} cannot have opening {stored.opening}.")
    swap_sides = stored.opening != index
    players = stored.players(2, asked=not stored.script and stored["moves"] != 0)
    if swap_sides and index % 2:
        players.reverse()
    limits = {name: stored[name] for name in ("max_turns", "max_moves")}
    return ClassicSeries(players, stored.seed, rules, swap_sides, start=start, **limits), index
