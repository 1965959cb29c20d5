"""From a row back to the game that it stands for."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from venables.common.runs.stored import StoredRow
from venables.common.seats import Seat, set_seating, simulated
from venables.errors import VenablesError
from venables.tirnoval.engine.board import CENTER, NAMES, Board
from venables.tirnoval.engine.choices import word_for
from venables.tirnoval.engine.game import Game
from venables.tirnoval.simulation.series import TirnovalSeries


def rebuild(stored: StoredRow) -> Game:
    colors, layout = str(stored["colors"]).split(), stored.optional("board")
    series = TirnovalSeries(
        stored.game,
        stored.players(len(colors), asked=not (stored.script or stored.is_forfeit)),
        stored.seed,
        stored.rules,
        colors=colors,
        board=Board(dict(zip(NAMES[:CENTER], str(layout).split(), strict=False))) if layout else None,
        max_rounds=stored["max_rounds"],
    )
    if stored.script or stored.is_forfeit:
        game = series.new_game(stored.opening)
        follow = partial(_decide_as_written, iter((stored.script or "").lower().split()), stored.is_forfeit)
        with suppress(_ForfeitedError):
            series.played_by([follow] * len(colors), game)
    else:
        game = series.in_engine(stored.opening)
    stored.confirm(series, series.tally_of(game))
    return set_seating(game, simulated(map(Seat, game.colors), stored.player_names(len(colors))))


class _ForfeitedError(Exception):
    """The script of a forfeited game ends at the decision that was never made."""


def _decide_as_written(words: Iterator[str], is_forfeit: bool, game: Game) -> None:
    assert game.decision
    word = next(words, "")
    if is_forfeit and not word:
        raise _ForfeitedError
    options = {word_for(option).lower(): option for option in game.decision.options}
    if word not in options:
        raise VenablesError(
            f"The row's decision_path does not fit its game, or is cut off: it gives {word!r} "
            f"for the {game.decision.kind} of turn {len(game.history)}."
        )
    game.decide(options[word])
