"""The tables of turns, moves and positions. They share their keys, and the columns of each row's game."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from venables.classic.engine.board import COLORS, SQUARES, Board
from venables.classic.engine.icc import MOVES
from venables.classic.engine.position import Position, turn_start
from venables.classic.engine.rulebook import as_opening
from venables.classic.engine.sides import SIDES, BySide
from venables.classic.kernel.layout import Array, Record, squares_in
from venables.classic.kernel.replay_layout import EVERY_TURN, FEATURES, Logs, new_logs
from venables.classic.simulation.figures import RESULTS
from venables.classic.simulation.replays import GamesToReplay
from venables.common import checks
from venables.common.runs.machine import cores, free_memory
from venables.errors import VenablesError

MAX_ROWS = {"turns": 20_000_000, "moves": 50_000_000, "positions": 2_000_000, "reviewed turns": 200_000}
_PEAK_BYTES_PER_ROW = {"turns": 200, "moves": 90, "positions": 700, "reviewed turns": 2_000}

_KEPT_COLUMNS = ["seed", "game", "first_player", "second_player", "result", "opening"]
_MOVE_TEXT = np.array([f"{move} " for move in MOVES], "S3")
_SIDE, _MOVE = pd.CategoricalDtype(list(RESULTS)), pd.CategoricalDtype([move.value for move in MOVES])


def table_of_turns(games: pd.DataFrame) -> pd.DataFrame:
    games = checked_games(games)
    replay = GamesToReplay(games)
    check_size("turns", replay.turns)
    replay.fill(logs := _logs_for(replay))
    turns = logs.turns._asdict()
    keys = _keys(games, replay.turns, turns.pop("turn"), turns.pop("side"))
    return _table(games, replay.turns, {**keys, **turns, "line": _lines(logs.cells, logs.turns.moves)})


def table_of_moves(games: pd.DataFrame) -> pd.DataFrame:
    games = checked_games(games)
    replay = GamesToReplay(games)
    check_size("moves", replay.moves)
    replay.fill(logs := _logs_for(replay, details=True))
    of_turns = _keys(games, replay.turns, logs.turns.turn, logs.turns.side)
    keys = _repeated(of_turns, logs.turns.moves.astype(np.intp))
    moves = logs.moves._asdict()
    move = pd.Categorical.from_codes(logs.cells.view(np.int8), dtype=_MOVE, validate=False)
    return _table(games, replay.moves, {**keys, "step": moves.pop("step"), "move": move, **moves})


def table_of_positions(games: pd.DataFrame, turn: int | None, nodes: int) -> pd.DataFrame:
    games = checked_games(games)
    replay = GamesToReplay(games)
    counts = replay.turns if turn is None else (replay.turns >= turn).astype(np.int64)
    check_size("positions", counts)
    logs = _logs_for(replay, positions=int(counts.sum()), turn=turn or EVERY_TURN, nodes=nodes)
    replay.fill(logs, counts)
    found = logs.positions
    features: dict[str, Array] = {name: found[name].copy() for name in FEATURES}
    for name in ("shortest_capture", "shortest_threat"):
        features[name] = np.where(features[name], features[name], np.nan)
    lines = pd.array(_position_lines(replay, found, counts), dtype="string")
    keys = _keys(games, counts, found["turn"].copy(), found["side"])
    return _table(games, counts, {**keys, "position": lines, **features})


def checked_games(games: object) -> pd.DataFrame:
    """Of two columns with one name, the first counts, as in `recreate`."""
    table = checks.instance("games", games, pd.DataFrame, "For one game, pass games.iloc[[i]].")
    if missing := [column for column in _KEPT_COLUMNS if column not in table]:
        raise VenablesError(f"The table has no column {missing[0]!r}.")
    return table.loc[:, ~table.columns.duplicated()] if table.columns.has_duplicates else table


def check_size(noun: str, counts: Array) -> None:
    """Refuse a table with so many rows for each game, if it is past its limit or would not fit in memory."""
    rows, limit = int(counts.sum(dtype=float)), MAX_ROWS[noun]
    room = free_memory() // _PEAK_BYTES_PER_ROW[noun]
    if rows > min(limit, room):
        cause = f"the limit is {limit:,}" if rows > limit else f"the free memory holds about {room:,}"
        part = max(int(np.searchsorted(counts.cumsum(dtype=float), min(limit, room) // 2)), 1)
        raise VenablesError(
            f"These {len(counts):,} games have {rows:,} {noun}, and {cause}. "
            f"Take them a part at a time, such as games.iloc[:{part}], or take a sample."
        )


def _logs_for(
    replay: GamesToReplay, *, details: bool = False, positions: int = 0, turn: int = 0, nodes: int = 0
) -> Logs:
    moves, turns = int(replay.moves.sum()), int(replay.turns.sum())
    return new_logs(moves, turns, details=details, positions=positions, turn=turn, nodes=nodes)


def _keys(games: pd.DataFrame, counts: Array, turn: Array, side: Array) -> dict[str, Any]:
    """The leading columns, for a table with so many rows of each game."""
    row = np.arange(len(games), dtype=np.int32).repeat(counts)
    names = pd.concat([games["first_player"], games["second_player"]]).astype(object)
    codes, players = pd.factorize(names, sort=True)
    player = codes.astype(np.min_scalar_type(-len(players) - 1))[side * len(games) + row]
    return {
        "row": row,
        "turn": turn,
        "side": pd.Categorical.from_codes(side.astype(np.int8), dtype=_SIDE, validate=False),
        "player": pd.Categorical.from_codes(player, pd.Index(list(players)), validate=False),
    }


def _table(games: pd.DataFrame, counts: Array, columns: dict[str, Any]) -> pd.DataFrame:
    kept: dict[str, Any] = {name: games[name].array for name in _KEPT_COLUMNS}
    if "start" in games and (games["start"].notna() & (games["start"] != "")).any():
        kept["game_digest"] = _digests(games)
    return pd.DataFrame({**columns, **_repeated(kept, counts)}, copy=False)


def _digests(games: pd.DataFrame) -> Array:
    """From a given start, one game may be played many times. These are alike for such repeats."""
    course = games[["start", "moves", "checksum"]].astype({"moves": "int64", "checksum": "int64"})
    # Few enough bits to stay exact as a float, which the column becomes beside missing values.
    digests: Array = pd.util.hash_pandas_object(course, index=False).to_numpy() >> 16
    return digests.astype(np.int64)


def _repeated(columns: dict[str, Any], counts: Array) -> dict[str, Any]:
    """On every core, since for random games this is nearly as much work as the replay."""
    with ThreadPoolExecutor(cores()) as threads:
        repeated = threads.map(lambda column: column.repeat(counts), columns.values())
        return dict(zip(columns, repeated, strict=True))


def _lines(cells: Array, lengths: Array) -> Any:
    """Each turn's moves as text, made in Arrow's own buffers: Python would take longer than the games."""
    ends = np.concatenate([[0], lengths.cumsum(dtype=np.int64) * _MOVE_TEXT.itemsize])
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(_MOVE_TEXT[cells])]
    spaced = pa.Array.from_buffers(pa.large_string(), len(lengths), buffers)
    return pd.array(pc.ascii_rtrim(spaced, " "), dtype="string")


def _position_lines(replay: GamesToReplay, found: Array, counts: Array) -> list[str]:
    lines, ends = [""] * len(found), counts.cumsum().tolist()
    for place, rules, start in replay.settings():
        if counts[place]:
            colors = map(COLORS.__getitem__, replay.colors[place].tolist())
            board = Board.from_colors(dict(zip(SQUARES, colors, strict=True)))
            for at in range(ends[place] - counts[place], ends[place]):
                position = _position_of(board, found[at])
                is_first = found[at]["turn"] == 1
                lines[at] = (start or str(as_opening(position, rules))) if is_first else str(position)
    return lines


def _position_of(board: Board, entry: Record) -> Position:
    own, foe, cursor, foe_cursor, side, *_ = entry.item()
    order = -1 if side else 1
    pieces = BySide(*(squares_in(own), squares_in(foe))[::order])
    cursors = BySide(*(MOVES[cursor], MOVES[foe_cursor])[::order])
    return turn_start(board, pieces, cursors, SIDES[side])
