"""The records that Python shares with `replay.py`."""

from typing import NamedTuple

import numpy as np

from venables.classic.engine.icc import CURSOR_STEPS, DIRECTIONS, MOVE_INDEX, MOVES
from venables.classic.engine.rules import Rules
from venables.classic.kernel.layout import Array, record

# Where a game's moves come from: its levels play it again, or the log holds its path, or it is only set up.
BY_LEVELS, BY_PATH, NOT_PLAYED = range(3)
DEALT = -1

# One game to replay. `start` is its place among the given starts, and each `..._at` is its place in a log.
JOB = record(
    game="i8",
    opening="i8",
    start="i8",
    source="i8",
    moves="i8",
    turns="i8",
    moves_at="i8",
    turns_at="i8",
    positions_at="i8",
)
# The start of a turn, as the side to move sees it. A line of no moves stands for none.
FEATURES = (
    "own_pieces",
    "enemy_pieces",
    "contacts",
    "mobility",
    "shortest_capture",
    "most_captures",
    "shortest_threat",
    "most_threatened",
    "states",
)
TURN_START = record(
    **dict.fromkeys(("own", "foe"), "i8"),
    **dict.fromkeys(("cursor", "foe_cursor", "side", "turn", *FEATURES), "i4"),
)
EVERY_TURN = 0


class MoveLog(NamedTuple):
    """An item for each move. Each column is an array of its own, which a DataFrame takes without a copy."""

    step: Array
    moved: Array
    captures: Array
    sacrifices: Array
    ends_turn: Array


class TurnLog(NamedTuple):
    """An item for each turn."""

    turn: Array
    side: Array
    moves: Array
    captures: Array
    sacrifices: Array
    first_pieces: Array
    second_pieces: Array


class Logs(NamedTuple):
    """What a replay writes. `moves` and `positions` are empty where they are not wanted.

    cells: each move. For a game that goes `BY_PATH` it must hold the cursor's directions at first.
    turn, nodes: which turn of each game goes into the `positions`, and how far to search there.
    """

    cells: Array
    moves: MoveLog
    turns: TurnLog
    positions: Array
    turn: int
    nodes: int


def new_logs(moves: int, turns: int, *, details: bool, positions: int, turn: int, nodes: int) -> Logs:
    each_move = moves if details else 0
    return Logs(
        np.empty(moves, np.uint8),
        MoveLog(*(np.empty(each_move, np.int32) for _ in MoveLog._fields[:-1]), np.empty(each_move, bool)),  # type: ignore[call-arg]
        TurnLog(*(np.empty(turns, np.int32) for _ in TurnLog._fields)),
        np.zeros(positions, TURN_START),
        turn,
        nodes,
    )


NO_STEP = 255


def steps_by_direction(rules: Rules) -> Array:
    """The cell that a cursor reaches in each of the `DIRECTIONS`."""
    table = np.full((len(MOVES), len(DIRECTIONS)), NO_STEP, np.uint8)
    for cursor, steps in CURSOR_STEPS[rules.icc_wraps].items():
        for direction, move in steps.items():
            table[MOVE_INDEX[cursor], list(DIRECTIONS).index(direction)] = MOVE_INDEX[move]
    return table
