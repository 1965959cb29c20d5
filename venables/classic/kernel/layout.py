"""The records that Python and the kernel share. Squares and moves are their indices in the engine."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from operator import getitem
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from venables.classic.engine.board import COLORS, NEIGHBORS, SQUARE_INDEX, SQUARES, Board
from venables.classic.engine.icc import MOVE_INDEX, MOVES
from venables.classic.engine.position import Position
from venables.classic.engine.rulebook import cursor_moves
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import SIDES
from venables.common.options import changed_options
from venables.common.words import listed
from venables.errors import VenablesError

# Compiled code reads a record's fields as attributes, which no type stub can describe.
Record: TypeAlias = Any
Array: TypeAlias = NDArray[Any]


def record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


# A cursor has 2, 3 or 4 steps, so one die with 12 faces picks fairly among any of them.
RANDOM_FACES = 12

# A set of cells is looked up in three parts of so many bits.
CELL_BITS = 9

# The arena is what stays the same during a game: the rule options, and tables of the ICC and of the board.
# `targets[square, color]` are the square's neighbors of that color, `movers[move]` the squares that have a
# target for that move, and `cells[square]` its moves that have one. `guarded[square]` are the neighbors on
# which a teammate blocks a piece. `trail_mask` is every square, or none where no trails are kept.
# Where teammates may `swap`, a move reads their trails from a copy, `trails_before`.
ARENA = record(
    neighbors=("i8", 64),
    neighbor_order=("u1", (64, 8)),
    cursor_steps=("u1", (25, 4)),
    cursor_step_count=("u1", 25),
    cells_beside=("i4", (3, 2**CELL_BITS)),
    random_steps=("u1", (25, RANDOM_FACES)),
    icc_wraps="?",
    distinct_coloring="?",
    fair_deal="?",
    team_size="i8",
    turn_limit="i8",
    quiet_opening="?",
    min_pieces="i8",
    trail_mask="i8",
    swap="?",
    sacrifices="?",
    colors=("u1", 64),
    targets=("i8", (64, 5)),
    guarded=("i8", 64),
    movers=("i8", 25),
    cells=("i8", 64),
    trails_before=("i8", 64),
)
# Arenas come in pairs. The first has the rules in force, and the second those by which a fair deal is judged.
DEALING_ARENA = 1
_NO_TURN_LIMIT = 2**40
# A position, as the side to move sees it. `turn_moves` count toward a turn limit. `trails[square]` is what
# the piece there may not enter in this turn: the squares that it has left, and in a quiet turn the enemy's.
STATE = record(
    own="i8", foe="i8", cursor="i8", foe_cursor="i8", side="i8", turn_moves="i8", trails=("i8", 64)
)
# What to play: `traits` and `nodes` go by player, not by side.
PLAN = record(
    seed="i8",
    swap_sides="?",
    traits=("i8", 2),
    nodes=("i8", 2),
    max_turns="i8",
    max_moves="i8",
)
# One game's figures. `result` and `captured_first` are 0 for the first side and 1 for the second.
TALLY = record(
    result="i4",
    points="i4",
    turns="i4",
    moves="i4",
    captures=("i4", 2),
    sacrifices=("i4", 2),
    captured_first="i4",
    longest_turn="i4",
    checksum="i4",
)
DRAW, UNFINISHED = 2, 3
NOBODY = -1
CHECKSUM_FACTOR, CHECKSUM_MASK = 33, 2**31 - 1

# A formation is a team's squares with their trails. `tried` are the cells that have been played from it, and
# `reached` those on which the cursor has stood in it.
_FORMATION = record(own="i8", tag="i8", tried="i4", reached="i4")
# A slot of a hash table is in use only if it bears the present search's stamp.
SLOT = record(stamp="i4", index="i4")
LAST_STAMP = 2**31 - 1
# The search that is using a table. `trails` are by square, and belong to the formation that is `loaded`.
_SEARCH = record(
    stamp="i8", mask="i8", size="i8", team_size="i8", foe="i8", stuck="?", loaded="i8", trails=("i8", 64)
)


class FormationTable(NamedTuple):
    """The memory of `formations.py`."""

    formations: Array
    saved_trails: Array
    slots: Array
    searches: Array


def new_formation_table(room: int, team_size: int) -> FormationTable:
    return FormationTable(
        formations=np.empty(room, _FORMATION),
        saved_trails=np.empty(room * team_size, np.int64),
        slots=new_slots(room),
        searches=np.zeros(1, _SEARCH),
    )


def new_slots(room: int) -> Array:
    """At least half of them stay free."""
    return np.zeros(2 << room.bit_length(), SLOT)


# A search node is a formation with a cursor.
_NODE = record(formation="i4", parent="i4", depth="u2", cursor="u1")
# A way to end the turn: `move` played at node `parent`. Higher `rank` is better; `value` is its material.
_ENDING = record(own="i8", foe="i8", rank="i8", value="i8", parent="i8", move="i8")
# One turn of the expert's look-ahead.
_PLY = record(foe_cursor="i8", count="i8", next="i8", alpha="i8", beta="i8", best="i8")
_COUNTERS = record(nodes="i8")

MAX_PLIES = 8
MAX_WIDTH = 48
# Nodes allowed past a budget while no way to end the turn is known.
GRACE = 4096
# No search follows a line further. Under Same Square no shortest line is as long, since trails only grow.
MAX_LINE = 2**16


class Workspace(NamedTuple):
    """The memory that one thread searches in."""

    nodes: Array
    table: FormationTable
    endings: Array
    plies: Array
    lines: Array
    line_lengths: Array
    states: Array
    counters: Array


def new_workspace(nodes: int, team_size: int) -> Workspace:
    room = nodes + GRACE + 8
    return Workspace(
        nodes=np.empty(room, _NODE),
        table=new_formation_table(room, team_size),
        endings=np.empty((MAX_PLIES, MAX_WIDTH), _ENDING),
        plies=np.empty(MAX_PLIES, _PLY),
        lines=np.empty((MAX_WIDTH, MAX_LINE), np.uint8),
        line_lengths=np.empty(MAX_WIDTH, np.int64),
        states=np.zeros(2, STATE),
        counters=np.zeros(1, _COUNTERS),
    )


# A line of `lines.py`: `move`, played after line `parent`, leaves the team on `own`.
_LINE = record(own="i8", formation="i4", parent="i4", move="u1", ends_turn="?")
NO_CAPTURE = 0


class LineMemory(NamedTuple):
    """The memory in which one thread lists a turn's lines."""

    lines: Array
    table: FormationTable
    saved_paths: Array
    paths: Array


def new_line_memory(nodes: int, team_size: int) -> LineMemory:
    return LineMemory(
        lines=np.empty(nodes + 1, _LINE),
        table=new_formation_table(nodes + 2, team_size),
        saved_paths=np.empty((nodes + 2) * team_size, np.int64),
        paths=np.zeros(64, np.int64),
    )


_SQUARE_BITS = {square: 1 << index for square, index in SQUARE_INDEX.items()}
# For each rank, the squares that each byte of a set stands for.
_SQUARES_BY_RANK = [
    [tuple(SQUARES[8 * rank + file] for file in range(8) if byte >> file & 1) for byte in range(256)]
    for rank in range(8)
]
_COLOR_CODES = bytes.maketrans("".join(COLORS).encode(), bytes(range(len(COLORS))))


def signed(value: int) -> int:
    return value - 2**64 if value >= 2**63 else value


def square_set(squares: Iterable[str]) -> int:
    return signed(sum(map(_SQUARE_BITS.__getitem__, squares)))


def squares_in(team: int) -> tuple[str, ...]:
    return sum(map(getitem, _SQUARES_BY_RANK, team.to_bytes(8, "little", signed=True)), ())


@cache
def _blank_arenas(rules: Rules) -> Array:
    """As bytes, which NumPy copies much faster than records."""
    pair = _blank_arena(rules), _blank_arena(rules.without_house_rules())
    return np.concatenate([arena.view(np.uint8) for arena in pair])


def _blank_arena(rules: Rules) -> Array:
    arenas = np.zeros(1, ARENA)
    arena = arenas[0]
    for index, square in enumerate(SQUARES):
        around = NEIGHBORS[rules.diagonals][square]
        arena["neighbors"][index] = square_set(around)
        arena["neighbor_order"][index, : len(around)] = [SQUARE_INDEX[neighbor] for neighbor in around]
    for index, cursor in enumerate(MOVES):
        steps = [MOVE_INDEX[move] for move in cursor_moves(rules)[cursor]]
        arena["cursor_steps"][index, : len(steps)] = steps
        arena["cursor_step_count"][index] = len(steps)
        arena["random_steps"][index] = np.repeat(steps, RANDOM_FACES // len(steps))
        part, bit = divmod(index, CELL_BITS)
        sets_with_cursor = np.arange(2**CELL_BITS) >> bit & 1 == 1
        arena["cells_beside"][part, sets_with_cursor] |= sum(1 << step for step in steps)
    unread = asdict(rules)
    read = unread.pop
    read("diagonals")  # which has shaped the neighbors
    arena["icc_wraps"] = read("icc_wraps")
    arena["distinct_coloring"] = read("coloring") == "distinct"
    arena["fair_deal"] = read("fair_deal")
    arena["team_size"] = read("pieces")
    arena["turn_limit"] = read("turn_limit") or _NO_TURN_LIMIT
    arena["quiet_opening"] = read("quiet_opening")
    arena["min_pieces"] = read("min_pieces")
    arena["trail_mask"] = -1 if read("same_square") else 0
    arena["swap"] = not read("same_color")
    arena["sacrifices"] = read("sacrifices")
    if ignored := [f"{name}={value}" for name, value in changed_options(rules).items() if name in unread]:
        raise VenablesError(f"The compiled players do not know the rule {listed(ignored, 'or')}.")
    return arenas


def colors_of(board: Board) -> Array:
    return np.frombuffer("".join(board.values()).encode().translate(_COLOR_CODES), np.uint8)


def new_arena(rules: Rules, position: Position | None) -> Array:
    arenas = _blank_arenas(rules).copy().view(ARENA)
    if position:
        arenas["colors"] = colors_of(position.board)
    return arenas


def new_state(position: Position | None) -> Array:
    fields = np.zeros(STATE.itemsize // 8, np.int64)  # filled in as plain numbers, which is much quicker
    if position:
        side, pieces, cursors = position.to_move, position.pieces, position.cursors
        teams = square_set(pieces.of(side)), square_set(pieces.of(side.other))
        cells = MOVE_INDEX[cursors.of(side)], MOVE_INDEX[cursors.of(side.other)]
        head = (*teams, *cells, SIDES.index(side), position.turn.moves)
        fields[: len(head)] = head
        spared = teams[1] if position.turn.is_quiet else 0
        for trail in position.trails:
            if len(trail) > 1 or spared:
                fields[len(head) + SQUARE_INDEX[trail[-1]]] = square_set(trail[:-1]) | spared
    return fields.view(STATE)
