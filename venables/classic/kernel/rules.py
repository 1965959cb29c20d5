"""Dealing and moving, on sets of squares."""

import numpy as np

from venables.classic.engine.board import SQUARES
from venables.classic.engine.opening import RIVALS
from venables.classic.kernel.bits import GOLDEN, below, count, lowest, mix, plus, without_lowest
from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.layout import Array, Record, square_set

_RIVALS = np.array([square_set(RIVALS[square]) for square in SQUARES], np.int64)


@compiled
def deal(arena: Record, state: Record, stream: int) -> int:
    """The same opening as the engine deals from this stream. Returns the stream, for a further deal."""
    for square in range(64):
        allowed = 0b11111
        rivals = _RIVALS[square] if arena.distinct_coloring else 0
        while rivals:
            allowed &= ~(1 << arena.colors[lowest(rivals)])
            rivals = without_lowest(rivals)
        stream = plus(stream, GOLDEN)
        for _ in range(below(mix(stream), count(allowed))):
            allowed = without_lowest(allowed)
        arena.colors[square] = lowest(allowed)

    stream = plus(stream, GOLDEN)
    state.cursor = below(mix(stream), 25)
    stream = plus(stream, GOLDEN)
    state.foe_cursor = below(mix(stream), 25)

    placing = waiting = 0
    while count(placing | waiting) < 2 * arena.team_size:
        stream = plus(stream, GOLDEN)
        spot = 1 << below(mix(stream), 64)
        if not spot & (placing | waiting):
            placing, waiting = waiting, placing | spot
    state.own, state.foe, state.side = placing, waiting, 0
    clear_trails(state.trails, placing)
    return stream


@compiled
def survey(arena: Record) -> None:
    """Fill in the tables that follow from the colors."""
    for move in range(25):
        arena.movers[move] = 0
    for square in range(64):
        for color in range(5):
            arena.targets[square, color] = 0
        around, cells = arena.neighbors[square], 0
        while around:
            neighbor = lowest(around)
            arena.targets[square, arena.colors[neighbor]] |= 1 << neighbor
            move = 5 * arena.colors[square] + arena.colors[neighbor]
            arena.movers[move] |= 1 << square
            cells |= 1 << move
            around = without_lowest(around)
        arena.cells[square] = cells


@inlined
def clear_trails(trails: Array, team: int) -> None:
    while team:
        trails[lowest(team)] = 0
        team = without_lowest(team)


@inlined
def first_target(arena: Record, square: int, available: int) -> int:
    """By the tie ruling."""
    if not without_lowest(available):
        return lowest(available)
    choice = 0
    while not available >> arena.neighbor_order[square, choice] & 1:
        choice += 1
    return lowest(1 << arena.neighbor_order[square, choice])


@inlined
def step(arena: Record, trails: Array, own: int, move: int) -> tuple[int, int]:
    """The squares that a move's pieces leave, and those they land on. Their trails go with them."""
    ready = own & arena.movers[move]
    color = move % 5
    same_color = 0 if move % 6 else own
    left = landed = 0
    while ready:
        square = lowest(ready)
        available = arena.targets[square, color] & ~(trails[square] | same_color | landed)
        if available:
            target = first_target(arena, square, available)
            trails[target] = trails[square] | 1 << square
            left |= 1 << square
            landed |= 1 << target
        ready = without_lowest(ready)
    return left, landed


@inlined
def is_stuck(arena: Record, trails: Array, own: int) -> bool:
    team = own
    while team:
        square = lowest(team)
        same_color = own & arena.targets[square, arena.colors[square]]
        if arena.neighbors[square] & ~(trails[square] | same_color):
            return False
        team = without_lowest(team)
    return True


@inlined
def ends_turn(arena: Record, trails: Array, own: int, foe: int, landed: int) -> bool:
    """For a move that shifted pieces; `own` is the team after it, and `foe` the enemy before it.

    A move that ends the game either captures or leaves a single piece, so it needs no test of its own.
    """
    return landed & foe != 0 or without_lowest(landed) == 0 or is_stuck(arena, trails, own)


@inlined
def is_over(own: int, foe: int) -> bool:
    return own == 0 or foe == 0 or count(own | foe) == 2
