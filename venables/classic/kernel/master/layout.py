"""The records and the memory that the deep search works in."""

from typing import NamedTuple

import numpy as np

from venables.classic.kernel.layout import (
    MAX_LINE,
    Array,
    FormationTable,
    new_formation_table,
    new_slots,
    record,
)

PAIRS = 64 * 63 // 2
INPUTS, HIDDEN = 72, 32
# The network has some weights of their own for each two sizes of team, up to this one.
LARGE_TEAM = 9
MATERIALS = LARGE_TEAM * LARGE_TEAM
MAX_DEPTH = 64
QUEUES = 63
# The most states that one turn's search can hold, and the most that one state can add to them.
MAX_WIDTH, CELLS = 2**20, 25
# A larger team gets a narrower search, in the same memory.
_USUAL_TEAM = 8

# A state within a turn is a formation (pieces and trails) and the cell by which the cursor came to it.
_STATE = record(formation="i4", parent="i4", next="i4", depth="i2", cursor="i2")
# `move`, played from state `parent`, ends the turn with the team on `own`.
ENDING = record(own="i8", parent="i4", move="i2", in_tree="?")
# How far the listing of a turn has come. `waiting` is the set of queues that hold a state.
_TALLY = record(
    stamp="i8",
    hunts="?",
    states="i8",
    last_state="i8",
    found="i8",
    best_lead="i8",
    won="?",
    complete="?",
    waiting="i8",
    queues=("i4", QUEUES),
    launch_sets="i8",
    launches=("i8", CELLS),
    no_trails=("i8", 64),
)

# What follows from a board's colors. A pair is two squares of one color, from which pieces move together.
ATLAS = record(
    same_color=("i8", 64),
    two_steps=("i8", 64),
    pair_index=("i2", (64, 64)),
    pair_squares=("i8", PAIRS),
    pair_cells=("i8", PAIRS),
    pair_reach=("i8", (PAIRS, 3)),
    pair_steps=("i2", (PAIRS, 5)),
    pair_nearness=("u1", (PAIRS, PAIRS)),
    queue=("i2", PAIRS),
    distance=("i2", PAIRS),
)
WEIGHTS = record(
    inputs=("i4", (INPUTS, HIDDEN)),
    hidden_bias=("i4", (MATERIALS, HIDDEN)),
    outputs=("i4", (MATERIALS, HIDDEN)),
    output_bias=("i4", MATERIALS),
)
SCRATCH = record(
    inputs=("i4", INPUTS),
    hidden=("i4", HIDDEN),
    pairs=("i2", (2, PAIRS)),
    path=("i4", MAX_DEPTH),
    size="i8",
)
# A position between turns. `own` is to move, and `value` is its worth to the side that has just moved.
NODE = record(
    own="i8",
    foe="i8",
    value="i4",
    visits="i4",
    effort="i4",
    width="i4",
    first_child="i4",
    children="i4",
    ending="i4",
    cursor="u1",
    foe_cursor="u1",
    complete="?",
    settled="?",
)


class TurnMemory(NamedTuple):
    """Where one thread lists the endings of a turn."""

    states: Array
    table: FormationTable
    endings: Array
    ending_slots: Array
    tallies: Array
    line: Array


def new_turn_memory() -> TurnMemory:
    """The system hands over only the pages that are touched, so a small search stays small."""
    room = MAX_WIDTH + CELLS + 1
    return TurnMemory(
        states=np.empty(room, _STATE),
        table=new_formation_table(room, _USUAL_TEAM),
        endings=np.empty(room, ENDING),
        ending_slots=new_slots(room),
        tallies=np.zeros(1, _TALLY),
        line=np.empty(MAX_LINE, np.uint8),
    )
