"""Which states of a turn to search first, so as to find the largest capture soon.

All the pieces that capture at once leave one color for another. So for each cell that could capture twice
there is a set of launching squares, and a formation is promising if it is on or near several squares of one
set.
"""

from venables.classic.kernel.bits import count, lowest, spread, without_lowest
from venables.classic.kernel.jit import inlined
from venables.classic.kernel.layout import Array, Record
from venables.classic.kernel.master.layout import CELLS

# In moves. These found the most captures on random deals.
_SACRIFICE_COST = 32
_ON_A_LAUNCH, _ONE_STEP_AWAY, _TWO_STEPS_AWAY = 3, 8, 3
_MOVES_PER_QUEUE, _MIDDLE_QUEUE = 4, 32


@inlined
def find_launches(arena: Record, foe: int, launches: Array) -> int:
    """Write the sets of launching squares, and return their number."""
    for move in range(CELLS):
        launches[move] = 0
    while foe:
        victim = lowest(foe)
        for color in range(5):
            launches[5 * color + arena.colors[victim]] |= arena.targets[victim, color]
        foe = without_lowest(foe)
    kept = 0
    for move in range(CELLS):
        if count(launches[move]) > 1:
            launches[kept] = launches[move]
            kept += 1
    return kept


@inlined
def queue_for(launches: Array, sets: int, own: int, moves: int, sacrifices: int) -> int:
    """A lower queue is searched sooner."""
    near = spread(own)
    nearish, promise = spread(near), 0
    for index in range(sets):
        squares = launches[index]
        promise = max(
            promise,
            _ON_A_LAUNCH * count(squares & own)
            + _ONE_STEP_AWAY * count(squares & near)
            + _TWO_STEPS_AWAY * count(squares & nearish),
        )
    return _MIDDLE_QUEUE + (moves + _SACRIFICE_COST * sacrifices - promise) // _MOVES_PER_QUEUE
