"""The transposition table that all three searches of a turn share.

A formation is a team's squares with their trails. Many lines lead to the same one, and what a cell does
depends on the formation alone, so a search keeps each formation once and tries each cell once in it.
The table is a hash table with linear probing. It compares formations whole, so a proof can miss no line.
"""

from venables.classic.engine.lines import STALLING_SIGHT
from venables.classic.kernel.bits import (
    GOLDEN,
    bit_length,
    count,
    lowest,
    shifted_right,
    times,
    without_lowest,
)
from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.layout import LAST_STAMP, Array, FormationTable, Record
from venables.classic.kernel.rules import is_stuck, play_move

_NONE = -1


@compiled
def begin_search(arena: Record, table: FormationTable, room: int, own: int, foe: int, trails: Array) -> None:
    """Empty the table, for up to `room` formations, and make this team formation 0."""
    search = table.searches[0]
    empty(table, room, count(own))
    search.foe, search.stuck = foe, is_stuck(arena, trails, own)  # only a game's first turn can begin stuck
    index_of(table, own, trails, 0)


@inlined
def empty(table: FormationTable, room: int, team_size: int) -> None:
    search = table.searches[0]
    search.stamp, search.mask = next_stamp(table.slots, search.stamp), mask_for(room)
    search.size, search.team_size, search.loaded = 0, team_size, _NONE


@inlined
def next_stamp(slots: Array, stamp: int) -> int:
    """A new stamp frees every slot at once. When the stamps run out, the old ones must really be wiped."""
    if stamp < LAST_STAMP:
        return stamp + 1
    for place in range(len(slots)):
        slots[place].stamp = 0
    return 1


@inlined
def mask_for(room: int) -> int:
    """A small search keeps to the first slots, which then stay in the processor's cache."""
    return (2 << bit_length(room)) - 1


@inlined
def first_slot(key: int, mask: int) -> int:
    """By Fibonacci hashing."""
    return shifted_right(times(key ^ shifted_right(key, 29), GOLDEN), 40) & mask


@inlined
def index_of(table: FormationTable, own: int, trails: Array, tag: int) -> int:
    """The number of this formation. One that is new is kept, and gets the next number.

    Formations with different tags count as different.
    """
    search, slots, formations, saved = table.searches[0], table.slots, table.formations, table.saved_trails
    new: int = search.size
    at = new * search.team_size
    place = first_slot(save_by_piece(saved, at, own, trails) ^ tag, search.mask)
    while slots[place].stamp == search.stamp:
        known: int = slots[place].index
        if formations[known].own == own and formations[known].tag == tag:
            differences = 0
            for piece in range(count(own)):
                differences |= saved[known * search.team_size + piece] ^ saved[at + piece]
            if not differences:
                return known
        place = place + 1 & search.mask
    slots[place].stamp, slots[place].index, search.size = search.stamp, new, new + 1
    formation = formations[new]
    formation.own, formation.tag, formation.tried, formation.reached = own, tag, 0, 0
    return new


@inlined
def play_from(arena: Record, table: FormationTable, index: int, move: int) -> tuple[int, int, bool]:
    """`play_move` in one of the formations. It leaves the team's trails in the search's record."""
    search, own = table.searches[0], table.formations[index].own
    if not own & arena.movers[move]:
        return own, 0, search.stuck
    if search.loaded != index:
        load_by_piece(table.saved_trails, index * search.team_size, own, search.trails)
    after, landed, ends_turn = play_move(arena, search.trails, own, search.foe, move, search.stuck)
    search.loaded = _NONE if landed & own else index  # a sacrifice overwrites the lost piece's trail
    return after, landed, ends_turn


@inlined
def begin_depth(table: FormationTable, moves_left: int) -> None:
    """Close to a turn limit, a breadth-first search tries every cell again at each depth, as `Lines` does."""
    if moves_left <= STALLING_SIGHT:
        for index in range(table.searches[0].size):
            table.formations[index].tried = table.formations[index].reached = 0


@inlined
def is_first_try(formation: Record, move: int) -> bool:
    is_first: bool = formation.tried >> move & 1 == 0
    formation.tried |= 1 << move
    return is_first


@inlined
def is_first_arrival(formation: Record, cursor: int) -> bool:
    is_first: bool = formation.reached >> cursor & 1 == 0
    formation.reached |= 1 << cursor
    return is_first


@inlined
def save_by_piece(saved: Array, at: int, team: int, by_square: Array) -> int:
    """Copy the entries of the team's squares into a row that begins `at`, and return a hash of them."""
    key = team
    while team:
        saved[at] = entry = by_square[lowest(team)]
        key = (key << 7 | shifted_right(key, 57)) ^ entry
        at += 1
        team = without_lowest(team)
    return key


@inlined
def load_by_piece(saved: Array, at: int, team: int, by_square: Array) -> None:
    while team:
        by_square[lowest(team)] = saved[at]
        at += 1
        team = without_lowest(team)
