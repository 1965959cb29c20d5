"""The breadth-first search of one turn.

A move that shifts no piece only walks the cursor, so many nodes share one formation. What a cell does
depends on the formation alone, so each cell is tried once for each.
"""

from venables.classic.kernel.bits import GOLDEN, count, lowest, mix, shifted_right, times, without_lowest
from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.judge import WIN, full_rank, main_rank, material
from venables.classic.kernel.layout import GRACE, MAX_LINE, Array, Record, Workspace
from venables.classic.kernel.levels import GRABS, SHORT_SIGHT, SHORT_SIGHTED, STROLL
from venables.classic.kernel.rules import ends_turn, is_stuck, step
from venables.classic.kernel.stamps import next_stamp

_SCRATCH_STATE = 2


@compiled
def search_turn(
    arena: Record,
    space: Workspace,
    state: Record,
    level: int,
    budget: int,
    endings: Array,
    width: int,
    enough: int,
    draw: int,
) -> int:
    """Put the best `width` endings of the turn into `endings`, best first, and return how many there are.

    It stops after `budget` nodes, or at an ending that is worth `enough`.
    """
    nodes, table = space.nodes, space.table
    formations, saved_trails = space.formations, space.formation_trails
    trails, counters = space.states[_SCRATCH_STATE].trails, space.counters[0]
    counters.searches = next_stamp(table, counters.searches)
    # A small search keeps to a corner of the table, which then stays in the processor's cache.
    slots = 1024
    while slots < 2 * (budget + GRACE):
        slots *= 2

    foe, stuck = state.foe, is_stuck(arena, state.trails, state.own)
    _save(formations[0], saved_trails[0], state.own, state.trails)
    formations[0].reached = 1 << state.cursor
    _set_node(nodes[0], 0, 0, 0, state.cursor)
    node_count = formation_count = 1
    found = head = 0
    loaded, sight, satisfied = -1, MAX_LINE, False
    if level & SHORT_SIGHTED:
        sight = SHORT_SIGHT if draw & 3 else STROLL

    while head < node_count and not satisfied:
        node = nodes[head]
        depth = node.depth + 1
        if found and (node_count >= budget or depth > sight):
            break
        if node_count >= budget + GRACE or depth == MAX_LINE:
            break
        formation = formations[node.formation]
        own = formation.own
        for choice in range(arena.cursor_step_count[node.cursor]):
            move = arena.cursor_steps[node.cursor, choice]
            if formation.tried >> move & 1:
                continue
            formation.tried |= 1 << move
            left = landed = 0
            if own & arena.movers[move]:
                if loaded != node.formation:
                    _load(saved_trails[node.formation], own, trails)
                    loaded = node.formation
                left, landed = step(arena, trails, own, move)
                if landed & own:  # the step overwrote a sacrificed piece's trail
                    loaded = -1
            after = own & ~left | landed

            if ends_turn(arena, trails, after, foe, landed) if landed else stuck:
                captures, value = landed & foe != 0, material(after, foe & ~landed)
                if captures and level & SHORT_SIGHTED and depth > SHORT_SIGHT and found:
                    continue
                rank = main_rank(level, value, captures, depth)
                if found < width or rank > endings[found - 1].rank:
                    rank = full_rank(rank, after, foe & ~landed, captures, depth, draw)
                    found = _keep(endings, found, width, after, foe & ~landed, rank, value, head, move)
                if captures and level & GRABS:
                    sight = min(sight, depth)
                if value >= min(enough, WIN + count(state.own)):
                    satisfied = True
                continue

            index = node.formation
            if landed:
                key = _key(after, trails)
                at = shifted_right(key, 20) & slots - 1
                while table[at].search == counters.searches and table[at].key != key:
                    at = at + 1 & slots - 1
                slot = table[at]
                if slot.search != counters.searches:
                    slot.search, slot.key, slot.formation = counters.searches, key, formation_count
                    _save(formations[formation_count], saved_trails[formation_count], after, trails)
                    formation_count += 1
                index = slot.formation
            if not formations[index].reached >> move & 1:
                formations[index].reached |= 1 << move
                _set_node(nodes[node_count], index, head, depth, move)
                node_count += 1
        head += 1

    counters.nodes += node_count
    if found:
        return found
    # The turn is too long to see an end to. Go as far as the search did, and think again there.
    last = nodes[node_count - 1]
    own = formations[last.formation].own
    return _keep(endings, found, width, own, foe, 0, material(own, foe), last.parent, last.cursor)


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


@inlined
def _save(formation: Record, saved: Array, team: int, trails: Array) -> None:
    formation.own, formation.tried, formation.reached = team, 0, 0
    for index in range(count(team)):
        saved[index] = trails[lowest(team)]
        team = without_lowest(team)


@inlined
def _load(saved: Array, team: int, trails: Array) -> None:
    for index in range(count(team)):
        trails[lowest(team)] = saved[index]
        team = without_lowest(team)


@inlined
def _key(team: int, trails: Array) -> int:
    """Stands for a formation. A clash of 64-bit keys could only hide a line, never make an illegal one."""
    key = mix(team)
    while team:
        key = times(key ^ trails[lowest(team)], GOLDEN)
        key ^= shifted_right(key, 32)
        team = without_lowest(team)
    return key
