"""Where two pieces on one color can go together.

It ignores trails and other pieces: it is a guide, not a rule.
"""

from venables.classic.kernel.bits import count, lowest, without_lowest
from venables.classic.kernel.jit import compiled, entry_point
from venables.classic.kernel.layout import Array, Record
from venables.classic.kernel.rules import step, survey

# A pair's reach is kept for three distances, in moves.
NEAR, MIDDLE, FAR = 2, 4, 8
# A nearness is a shift, so that one sum counts the pairs at each distance in a field of its own.
FIELD = 16
_NOWHERE = -1


@entry_point
def draw_atlas(arenas: Array, atlases: Array, trails: Array) -> None:
    arena, atlas = arenas[0], atlases[0]
    survey(arena)
    pairs = 0
    for square in range(64):
        atlas.same_color[square] = atlas.two_steps[square] = 0
        for other in range(64):
            if arena.neighbors[square] >> other & 1:
                atlas.two_steps[square] |= arena.neighbors[other]
            if other > square and arena.colors[other] == arena.colors[square]:
                atlas.same_color[square] |= 1 << other
                atlas.pair_index[square, other] = pairs
                atlas.pair_squares[pairs] = 1 << square | 1 << other
                atlas.pair_cells[pairs] = arena.cells[square] & arena.cells[other]
                pairs += 1
    for pair in range(pairs):
        squares = atlas.pair_squares[pair]
        for color in range(5):
            trails[lowest(squares)] = trails[lowest(without_lowest(squares))] = 0
            _, landed = step(arena, trails, squares, 5 * arena.colors[lowest(squares)] + color)
            atlas.pair_steps[pair, color] = _NOWHERE
            if count(landed) == 2:
                atlas.pair_steps[pair, color] = atlas.pair_index[
                    lowest(landed), lowest(without_lowest(landed))
                ]
    for pair in range(pairs):
        _explore(arena, atlas, pair, pairs)


@compiled
def _explore(arena: Record, atlas: Record, start: int, pairs: int) -> None:
    nearness, reach = atlas.pair_nearness[start], atlas.pair_reach[start]
    for pair in range(pairs):
        nearness[pair] = 0
    reach[0] = reach[1] = reach[2] = 0
    atlas.queue[0], atlas.distance[0] = start, 0
    head, queued = 0, 1
    while head < queued and atlas.distance[head] < FAR:
        pair, distance = atlas.queue[head], atlas.distance[head] + 1
        band = 0 if distance <= NEAR else 1 if distance <= MIDDLE else 2
        squares = atlas.pair_squares[pair]
        for wider in range(band, 3):
            reach[wider] |= (
                arena.neighbors[lowest(squares)] | arena.neighbors[lowest(without_lowest(squares))]
            )
        for color in range(5):
            following = atlas.pair_steps[pair, color]
            if following != _NOWHERE and following != start and not nearness[following]:
                nearness[following] = FIELD * (band + 1)
                atlas.queue[queued], atlas.distance[queued] = following, distance
                queued += 1
        head += 1
