"""From rows back to the games that they stand for, and to their turns."""

from typing import Any

import numpy as np
import pandas as pd

from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import MOVES
from venables.classic.engine.seats import two_people
from venables.classic.simulation.figures import RESULTS, Log, follow_path, log_of
from venables.classic.simulation.series import ClassicSeries
from venables.common import checks
from venables.common.runs.stored import StoredRow
from venables.common.seats import set_seating, simulated
from venables.errors import VenablesError

_MOVE_TEXT = np.array([f"{move} " for move in MOVES], "S3")
_KEPT_COLUMNS = ["seed", "game", "first_player", "second_player", "result", "opening"]
_TURN_COLUMNS = ["row", "turn", "side", "moves", "captures", "sacrifices", "first_pieces", "second_pieces"]


def rebuild(stored: StoredRow) -> Game:
    series, index = _series_of(stored)
    game = series.new_game(index)
    if stored.script or stored.is_forfeit or stored["moves"] == 0:
        follow_path(game, stored.script or "")
    else:
        replayed(game, (MOVES[move] for move in series.logged(index).moves))
    stored.confirm(series, log_of(game).tally)
    return set_seating(game, simulated(two_people().seats, stored.player_names(2)))


def table_of_turns(games: pd.DataFrame) -> pd.DataFrame:
    checks.instance("games", games, pd.DataFrame, "For one game, pass games.iloc[[i]].")
    if missing := [column for column in _KEPT_COLUMNS if column not in games]:
        raise VenablesError(f"The table has no column {missing[0]!r}.")
    numbers, lines = [np.zeros((0, len(_TURN_COLUMNS)), np.int32)], []
    for place, row in enumerate(games.to_dict("records")):
        stored = StoredRow(ClassicSeries, row)
        series, index = _series_of(stored)
        log = log_of(rebuild(stored)) if stored.script or stored.is_forfeit else series.logged(index)
        stored.confirm(series, log.tally)
        numbers.append(_turn_numbers(place, series, log))
        text = _MOVE_TEXT[log.moves].tobytes().decode()
        ends = (_MOVE_TEXT.itemsize * log.turns["moves"]).tolist()
        lines += [text[begin : end - 1] for begin, end in zip([0, *ends], ends, strict=False)]

    table = pd.DataFrame(np.concatenate(numbers), columns=_TURN_COLUMNS)
    kept = games[_KEPT_COLUMNS].take(table["row"].to_numpy()).reset_index(drop=True)
    player = np.where(table["side"] == 0, kept["first_player"], kept["second_player"])
    table["side"] = pd.Categorical.from_codes(table["side"], dtype=pd.CategoricalDtype(list(RESULTS)))
    table.insert(3, "player", pd.Series(player, dtype="category"))
    return pd.concat([table.assign(line=pd.array(lines, dtype="string")), kept], axis=1)


def _turn_numbers(place: int, series: ClassicSeries, log: Log) -> np.ndarray[Any, Any]:
    start, each = series.starts.game(0).position if series.starts else None, np.arange(len(log.turns))
    teams = [len(team) for team in start.pieces] if start else [series.rules.pieces] * 2
    opener = RESULTS.index(start.to_move) if start else 0
    side = (opener + each) % 2
    lost = -np.diff(log.turns["pieces"], axis=0, prepend=[teams])
    moves = np.diff(log.turns["moves"], prepend=0)
    columns = (np.full(len(each), place), each + 1, side, moves, lost[each, 1 - side], lost[each, side])
    return np.column_stack([*columns, log.turns["pieces"]]).astype(np.int32)


def _series_of(stored: StoredRow) -> tuple[ClassicSeries, int]:
    """The run that the row came from, and its number there."""
    index = checks.integer("game", stored["game"], 0, 2**62)
    is_spelled_out = stored["start"] and (stored.script or stored["moves"] == 0)
    if stored.opening not in (index, index // 2) and not is_spelled_out:
        raise VenablesError(f"Game {index} cannot have opening {stored.opening}.")
    swap_sides = stored.opening != index
    players = stored.players(2, asked=not stored.script and stored["moves"] != 0)
    if swap_sides and index % 2:
        players.reverse()
    settings = {name: stored[name] for name in ("start", "max_turns", "max_moves")}
    return ClassicSeries(players, stored.seed, stored.rules, swap_sides, **settings), index
