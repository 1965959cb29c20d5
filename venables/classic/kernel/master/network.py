"""What a position between turns is worth, by a neural network with one hidden ReLU layer, in integers."""

import numpy as np

from venables.classic.kernel.bits import count, lowest, shifted_right, spread, without_lowest
from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.layout import Array, Record, signed
from venables.classic.kernel.levels import VALUE_BITS, VALUE_SCALE
from venables.classic.kernel.master.atlas import FIELD
from venables.classic.kernel.master.layout import HIDDEN, INPUTS, LARGE_TEAM
from venables.classic.kernel.rules import beside

# Weights have the same scale as values.
SCALE = VALUE_SCALE
MAX_ESTIMATE = 12 * SCALE

_TEAM_INPUTS = 33
_EDGE = signed(0xFF818181818181FF)
_LEFT_COLUMN = 0b00001_00001_00001_00001_00001  # of the ICC
_CENTER = 0x00003C3C3C3C0000
_MANY_PAIRS, _MANY_DOUBLES, _FAR_APART = 12, 4, 8


@compiled
def estimate(
    arena: Record,
    atlas: Record,
    weights: Record,
    scratch: Record,
    own: int,
    foe: int,
    cursor: int,
    foe_cursor: int,
) -> int:
    """The value for `own`, which is to move."""
    describe(arena, atlas, scratch, own, foe, cursor, foe_cursor)
    material, inputs, hidden = material_index(own, foe), scratch.inputs, scratch.hidden
    for unit in range(HIDDEN):
        hidden[unit] = weights.hidden_bias[material, unit]
    # Four at a time, which lets the processor overlap them.
    for at in range(0, INPUTS, 4):
        a, b, c, d = inputs[at], inputs[at + 1], inputs[at + 2], inputs[at + 3]
        for unit in range(HIDDEN):
            hidden[unit] += (
                a * weights.inputs[at, unit]
                + b * weights.inputs[at + 1, unit]
                + c * weights.inputs[at + 2, unit]
                + d * weights.inputs[at + 3, unit]
            )
    total = 0
    for unit in range(HIDDEN):
        total += max(hidden[unit], np.int32(0)) * weights.outputs[material, unit]
    value: int = weights.output_bias[material] + (total >> VALUE_BITS)
    return max(-MAX_ESTIMATE, min(value, MAX_ESTIMATE))


@inlined
def material_index(own: int, foe: int) -> int:
    return (min(count(own), LARGE_TEAM) - 1) * LARGE_TEAM + min(count(foe), LARGE_TEAM) - 1


@compiled
def describe(
    arena: Record, atlas: Record, scratch: Record, own: int, foe: int, cursor: int, foe_cursor: int
) -> None:
    """Fill the network's inputs: each team's, and then what lies between them."""
    own_pairs = _describe_team(arena, atlas, scratch, 0, own, foe, cursor)
    foe_pairs = _describe_team(arena, atlas, scratch, 1, foe, own, foe_cursor)
    # A double capture is one pair stepping onto another.
    doubles = 0
    for mine in range(own_pairs):
        for theirs in range(foe_pairs):
            doubles += 1 << atlas.pair_nearness[scratch.pairs[0, mine], scratch.pairs[1, theirs]]
    inputs, at = scratch.inputs, 2 * _TEAM_INPUTS
    for band in range(3):
        inputs[at + band] = min(shifted_right(doubles, FIELD * (band + 1)) & (1 << FIELD) - 1, _MANY_DOUBLES)
    gap, zone = 0, own
    while gap < _FAR_APART and not zone & foe:
        zone = spread(zone)
        gap += 1
    inputs[at + 3] = gap
    inputs[at + 4] = arena.icc_wraps
    inputs[at + 5] = count(arena.neighbors[0]) - 2  # a corner has a third neighbor only with diagonals


@compiled
def _describe_team(
    arena: Record, atlas: Record, scratch: Record, side: int, team: int, enemy: int, cursor: int
) -> int:
    """Fill one team's inputs and its list of pairs, and return how many pairs it has.

    Each input's number is its place among the fitted weights.
    """
    inputs = scratch.inputs[side * _TEAM_INPUTS :]
    _describe_squares(arena, atlas, inputs, team, enemy)
    playable, beyond = _describe_moves(arena, inputs, team, enemy, cursor)
    _describe_captures(arena, inputs, team, enemy, playable, beyond)
    return _describe_pairs(atlas, inputs, scratch.pairs[side], team, enemy, playable)


@inlined
def _describe_squares(arena: Record, atlas: Record, inputs: Array, team: int, enemy: int) -> None:
    one_step, two_steps, rest = 0, 0, team
    while rest:
        one_step |= arena.neighbors[lowest(rest)]
        two_steps |= atlas.two_steps[lowest(rest)]
        rest = without_lowest(rest)
    inputs[0] = count(team)
    inputs[21] = count(team & _EDGE)
    inputs[22] = count(team & _CENTER)
    inputs[23] = count(one_step & enemy)
    inputs[24] = count(one_step & team)
    inputs[25] = count(two_steps & enemy)


@inlined
def _describe_moves(arena: Record, inputs: Array, team: int, enemy: int, cursor: int) -> tuple[int, int]:
    """Returns the cells that the cursor can walk to, and the further ones after a move of two pieces."""
    # Sets of cells: those that move one piece or more, two or more, and so on.
    moving = moving_two = moving_three = joining = 0
    rest = team
    while rest:
        cells, color = arena.cells[lowest(rest)], arena.colors[lowest(rest)]
        moving_three |= moving_two & cells
        moving_two |= moving & cells
        moving |= cells
        joining |= _LEFT_COLUMN << color & ~(1 << 6 * color)
        rest = without_lowest(rest)

    playable = walked = beside(arena, 1 << cursor)
    while walked:
        walked = beside(arena, walked & ~moving) & ~playable
        playable |= walked
    beyond = beside(arena, playable & moving_two) & ~playable

    inputs[1] = count(moving)
    inputs[2] = count(moving_two)
    inputs[3] = count(moving_three)
    inputs[4] = count(playable & moving_two)
    inputs[5] = count(playable & moving & ~moving_two)
    inputs[6] = count(beyond & moving_two)
    inputs[26] = count(playable & moving_three)
    inputs[27] = count(playable & moving & joining)
    inputs[28] = playable & moving_two != 0
    inputs[32] = count(playable) // 2
    _describe_openers(arena, inputs, team, enemy, playable & moving_two)
    return playable, beyond


@inlined
def _describe_openers(arena: Record, inputs: Array, team: int, enemy: int, cells: int) -> None:
    """A turn goes on only through these cells, which move two pieces. Without a vital piece there is none."""
    openers, vital = 0, team
    while cells:
        movers = team & arena.movers[lowest(cells)]
        openers |= movers
        vital &= movers if count(movers) == 2 else 0
        cells = without_lowest(cells)
    vital &= openers
    inputs[29] = count(openers)
    inputs[30] = count(vital)
    inputs[31] = count(vital & spread(spread(enemy)))


@inlined
def _describe_captures(
    arena: Record, inputs: Array, team: int, enemy: int, playable: int, beyond: int
) -> None:
    taking = taking_two = 0  # sets of cells
    while team:
        square = lowest(team)
        captures, victims = 0, arena.neighbors[square] & enemy
        while victims:
            captures |= 1 << 5 * arena.colors[square] + arena.colors[lowest(victims)]
            victims = without_lowest(victims)
        taking_two |= taking & captures
        taking |= captures
        team = without_lowest(team)
    inputs[7] = count(taking)
    inputs[8] = count(taking_two)
    inputs[9] = playable & taking != 0
    inputs[10] = playable & taking_two != 0
    inputs[11] = beyond & taking != 0
    inputs[12] = beyond & taking_two != 0


@inlined
def _describe_pairs(atlas: Record, inputs: Array, pairs: Array, team: int, enemy: int, playable: int) -> int:
    """Also lists the team's pairs, and returns their number."""
    paired = near = middle = far = ready = 0  # sets of squares
    found = 0
    while team:
        square = lowest(team)
        team = without_lowest(team)
        partners = team & atlas.same_color[square]
        while partners:
            pairs[found] = pair = atlas.pair_index[square, lowest(partners)]
            found += 1
            paired |= atlas.pair_squares[pair]
            near |= atlas.pair_reach[pair, 0]
            middle |= atlas.pair_reach[pair, 1]
            far |= atlas.pair_reach[pair, 2]
            ready |= atlas.pair_reach[pair, 1] if atlas.pair_cells[pair] & playable else 0
            partners = without_lowest(partners)
    inputs[13] = min(found, _MANY_PAIRS)
    inputs[14] = count(paired)
    inputs[15] = count(near & enemy)
    inputs[16] = count(middle & enemy)
    inputs[17] = count(far & enemy)
    inputs[18] = count(ready & enemy)
    inputs[19] = ready & enemy != 0
    inputs[20] = count(far) // 4
    return found
