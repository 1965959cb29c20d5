"""The levels' breadth-first search of one turn.

A node is a formation with a cursor. A move that shifts no piece only walks the cursor, so many nodes share
one formation.
"""

from typing import NamedTuple

from venables.classic.kernel.bits import count
from venables.classic.kernel.formations import (
    begin_depth,
    begin_search,
    index_of,
    is_first_arrival,
    is_first_try,
    play_from,
)
from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.judge import WIN, full_rank, main_rank, material
from venables.classic.kernel.lapses import notices, sight_of
from venables.classic.kernel.layout import GRACE, MAX_LINE, Array, Record, Workspace
from venables.classic.kernel.levels import FALLIBLE, GRABS, SHORT_SIGHT, SHORT_SIGHTED, STROLL
from venables.classic.kernel.rules import moves_left


class Request(NamedTuple):
    """Find the best `width` endings. Stop after `budget` nodes, or at an ending that is worth `enough`."""

    traits: int
    budget: int
    width: int
    enough: int
    draw: int


@compiled
def search_turn(arena: Record, space: Workspace, state: Record, request: Request, endings: Array) -> int:
    """Put the best ways to end the turn into `endings`, best first, and return how many there are."""
    nodes, table, budget = space.nodes, space.table, request.budget
    begin_search(arena, table, budget + GRACE, state.own, state.foe, state.trails)
    table.formations[0].reached = 1 << state.cursor
    _set_node(nodes[0], 0, 0, 0, state.cursor)
    node_count, head, found, sight = 1, 0, 0, _sight(request)
    left, layer = moves_left(arena, state), 0
    while head < node_count:
        node = nodes[head]
        index, depth = node.formation, node.depth + 1
        if found and (node_count >= budget or depth > sight) and endings[0].value > -WIN:
            break
        if node_count >= budget + GRACE or depth == MAX_LINE:
            break
        if depth > layer:
            layer = depth
            begin_depth(table, left)
        for choice in range(arena.cursor_step_count[node.cursor]):
            move = arena.cursor_steps[node.cursor, choice]
            if not is_first_try(table.formations[index], move):
                continue
            after, landed, ends_turn = play_from(arena, table, index, move)
            if ends_turn or depth == left:
                found, sight = _weigh(arena, request, state, endings, found, sight, after, head, move, depth)
                continue
            reached = index_of(table, after, table.searches[0].trails, 0) if landed else index
            if is_first_arrival(table.formations[reached], move):
                _set_node(nodes[node_count], reached, head, depth, move)
                node_count += 1
        head += 1

    space.counters[0].nodes += node_count
    if found:
        return found
    # The turn is too long to see an end to. Go as far as the search did, and think again there.
    last = nodes[node_count - 1]
    own, foe = table.formations[last.formation].own, state.foe
    return _keep(
        endings, found, request.width, own, foe, 0, material(arena, own, foe), last.parent, last.cursor
    )


@inlined
def _sight(request: Request) -> int:
    """The longest line to look at, once some ending is known."""
    if request.traits & SHORT_SIGHTED:
        return SHORT_SIGHT if request.draw & 3 else STROLL
    if request.traits & FALLIBLE:
        sight = sight_of(request.traits)
        return sight if request.draw & 3 else max(sight, STROLL)
    return MAX_LINE


@inlined
def _weigh(
    arena: Record,
    request: Request,
    start: Record,
    endings: Array,
    found: int,
    sight: int,
    own: int,
    parent: int,
    move: int,
    depth: int,
) -> tuple[int, int]:
    """Keep an ending if it is among the best. Returns how many are kept, and the sight that is left."""
    foe, traits = start.foe & ~own, request.traits
    captures, value = foe != start.foe, material(arena, own, foe)
    if captures and traits & SHORT_SIGHTED and depth > SHORT_SIGHT and found:
        return found, sight
    if captures and traits & FALLIBLE and found and not notices(traits, own, depth, request.draw):
        return found, sight
    rank = main_rank(traits, value, captures, depth)
    if found < request.width or rank > endings[found - 1].rank:
        rank = full_rank(rank, own, foe, captures, depth, request.draw)
        found = _keep(endings, found, request.width, own, foe, rank, value, parent, move)
    if value >= min(request.enough, WIN + count(start.own)):
        return found, 0
    return found, min(sight, depth) if captures and traits & GRABS and value > -WIN else sight


@compiled
def write_line(nodes: Array, ending: Record, line: Array) -> int:
    """Write the moves that lead to an ending of the latest search, and return their number."""
    index = ending.parent
    length: int = nodes[index].depth + 1
    line[length - 1] = ending.move
    for place in range(length - 2, -1, -1):
        line[place] = nodes[index].cursor
        index = nodes[index].parent
    return length


@compiled
def _keep(
    endings: Array, found: int, width: int, own: int, foe: int, rank: int, value: int, parent: int, move: int
) -> int:
    """Insert an ending by rank, unless a line no longer than it leaves the same pieces."""
    for index in range(found):
        if endings[index].own == own and endings[index].foe == foe:
            return found
    if found == width and rank <= endings[found - 1].rank:
        return found
    place = min(found, width - 1)
    while place and endings[place - 1].rank < rank:
        endings[place] = endings[place - 1]
        place -= 1
    ending = endings[place]
    ending.own, ending.foe, ending.rank, ending.value = own, foe, rank, value
    ending.parent, ending.move = parent, move
    return min(found + 1, width)


@inlined
def _set_node(node: Record, formation: int, parent: int, depth: int, cursor: int) -> None:
    node.formation, node.parent, node.depth, node.cursor = formation, parent, depth, cursor
