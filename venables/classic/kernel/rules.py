"""The rules of play, on sets of squares (bitboards). Every search in the kernel moves by these functions."""

import numpy as np

from venables.classic.engine.board import SQUARE_INDEX, SQUARES
from venables.classic.engine.opening import RIVALS
from venables.classic.kernel.bits import GOLDEN, below, bit_length, count, lowest, mix, plus, without_lowest
from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.layout import CELL_BITS, Array, Record, square_set

# Dealing is much of the work in a short game, so it goes by tables and not by branches. A square that has
# fewer than four rivals names one of them again, and one that has none names itself.
_RIVALS = np.array([([SQUARE_INDEX[r] for r in RIVALS[s]] * 4 or [SQUARE_INDEX[s]] * 4)[:4] for s in SQUARES])
_HAS_RIVALS = square_set(square for square in SQUARES if RIVALS[square])
_COLORS_IN = np.array([sorted(range(5), key=lambda color: not colors >> color & 1) for colors in range(32)])


@compiled
def deal(arena: Record, state: Record, stream: int) -> int:
    """The same opening as the engine deals from this stream. Returns the stream, for a further deal."""
    for square in range(64):
        allowed = 0b11111
        if arena.distinct_coloring and _HAS_RIVALS >> square & 1:
            for rival in range(4):
                allowed &= ~(1 << arena.colors[_RIVALS[square, rival]])
        stream = plus(stream, GOLDEN)
        arena.colors[square] = _COLORS_IN[allowed, below(mix(stream), count(allowed))]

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
    state.own, state.foe, state.side, state.turn_moves = placing, waiting, 0, 0
    clear_trails(state.trails, placing)
    return stream


@compiled
def survey(arena: Record) -> None:
    """Fill in the tables that follow from the colors. Each loop fills one, so that it can be vectorized."""
    for color in range(5):
        colored = _squares_of(arena, color)
        for square in range(64):
            arena.targets[square, color] = arena.neighbors[square] & colored
        reaching = 0
        for square in range(64):
            reaching |= (arena.neighbors[square] & colored != 0) << square
        for origin in range(5):
            arena.movers[5 * origin + color] = reaching
    for origin in range(5):
        colored = _squares_of(arena, origin)
        for color in range(5):
            arena.movers[5 * origin + color] &= colored
    for square in range(64):
        colors_beside = 0
        for color in range(5):
            colors_beside |= (arena.targets[square, color] != 0) << color
        arena.cells[square] = colors_beside << 5 * arena.colors[square]
    for square in range(64):
        by_same_color = 0 if arena.swap else arena.targets[square, arena.colors[square]]
        arena.guarded[square] = by_same_color if arena.sacrifices else arena.neighbors[square]


@inlined
def _squares_of(arena: Record, color: int) -> int:
    squares = 0
    for square in range(64):
        squares |= (arena.colors[square] == color) << square
    return squares


@inlined
def begin_game(arena: Record, state: Record) -> None:
    """In a quiet opening, the enemy's squares are closed to each piece for the turn, as its trail is."""
    team = state.own if arena.quiet_opening else 0
    while team:
        state.trails[lowest(team)] |= state.foe
        team = without_lowest(team)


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
def beside(arena: Record, cells: int) -> int:
    """The cells that the cursor can step to from any of these. The table comes from the engine's steps."""
    table, part = arena.cells_beside, (1 << CELL_BITS) - 1
    steps: int = (
        table[0, cells & part] | table[1, cells >> CELL_BITS & part] | table[2, cells >> 2 * CELL_BITS]
    )
    return steps


@inlined
def _closed_to(arena: Record, trails: Array, own: int, square: int) -> int:
    """The squares that the piece on this square may not enter."""
    closed: int = trails[square] | own & arena.guarded[square]
    return closed


@inlined
def step(arena: Record, trails: Array, own: int, move: int) -> tuple[int, int]:
    """The team after a move, and the squares that its pieces land on. Their trails go with them."""
    ready = own & arena.movers[move]
    if not ready:
        return own, 0
    if arena.swap:
        for square in range(lowest(ready), bit_length(ready)):
            arena.trails_before[square] = trails[square]
        return _step_pieces(arena, arena.trails_before, trails, own, ready, move % 5)
    return _step_pieces(arena, trails, trails, own, ready, move % 5)


@inlined
def _step_pieces(
    arena: Record, before: Array, trails: Array, own: int, ready: int, color: int
) -> tuple[int, int]:
    left = landed = 0
    while ready:
        square = lowest(ready)
        available = arena.targets[square, color] & ~(_closed_to(arena, before, own, square) | landed)
        if available:
            target = first_target(arena, square, available)
            trails[target] = before[square] | 1 << square & arena.trail_mask
            left |= 1 << square
            landed |= 1 << target
        ready = without_lowest(ready)
    return own & ~left | landed, landed


@inlined
def is_stuck(arena: Record, trails: Array, own: int) -> bool:
    team = own
    while team:
        square = lowest(team)
        if arena.neighbors[square] & ~_closed_to(arena, trails, own, square):
            return False
        team = without_lowest(team)
    return True


@inlined
def play_move(
    arena: Record, trails: Array, own: int, foe: int, move: int, stuck: bool
) -> tuple[int, int, bool]:
    """What `step` gives, and whether the turn ends, a turn limit apart.

    `stuck` is whether the team was so before the move. A move that ends the game either captures, or moves
    a single piece, or leaves the team below its minimum.
    """
    after, landed = step(arena, trails, own, move)
    if not landed:
        return after, landed, stuck
    if landed & foe != 0 or without_lowest(landed) == 0:
        return after, landed, True
    return after, landed, _is_out(arena, after) or is_stuck(arena, trails, after)


@inlined
def moves_left(arena: Record, state: Record) -> int:
    """The turn also ends with the last of so many moves."""
    left: int = arena.turn_limit - state.turn_moves
    return left


@inlined
def _is_out(arena: Record, team: int) -> bool:
    is_out: bool = count(team) < arena.min_pieces
    return is_out


@inlined
def has_won(arena: Record, own: int, foe: int) -> bool:
    return _is_out(arena, foe) and not _is_out(arena, own)


@inlined
def is_over(arena: Record, own: int, foe: int) -> bool:
    return _is_out(arena, own) or _is_out(arena, foe) or count(own | foe) == 2
