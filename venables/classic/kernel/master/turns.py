"""Every way to end a turn, by a best-first search with a bucket queue.

The cells that shift no piece only carry the cursor, so a flood fill crosses them, and they are no states.
"""

from venables.classic.kernel.bits import count, lowest, without_lowest
from venables.classic.kernel.formations import (
    begin_search,
    first_slot,
    index_of,
    is_first_arrival,
    next_stamp,
    play_from,
)
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import Array, Record
from venables.classic.kernel.master.hunting import find_launches, queue_for
from venables.classic.kernel.master.layout import CELLS, MAX_WIDTH, QUEUES, TurnMemory
from venables.classic.kernel.rules import beside, has_won

_ALL_CELLS = (1 << CELLS) - 1
_LAST = -1


@inlined
def lead(team: int, foe: int) -> int:
    """In pieces, once the team has captured what it stands on."""
    return count(team) - count(foe & ~team)


@compiled
def list_endings(
    arena: Record,
    memory: TurnMemory,
    team: int,
    foe: int,
    cursor: int,
    team_trails: Array,
    width: int,
    hunts: bool,
) -> int:
    """Fill the memory's endings from about `width` states, and return how many there are.

    A wider search lists the same endings first. It stops early at a win that loses no piece. One that `hunts`
    goes for large captures, and drops endings that are two pieces worse than another. Else short lines come
    first.
    """
    tally, start = memory.tallies[0], memory.states[0]
    width = min(width, MAX_WIDTH, len(memory.table.saved_trails) // count(team) - CELLS - 1)
    begin_search(arena, memory.table, width + CELLS, team, foe, team_trails)
    tally.stamp, tally.hunts = next_stamp(memory.ending_slots, tally.stamp), hunts
    tally.launch_sets = find_launches(arena, foe, tally.launches)
    tally.states, tally.last_state, tally.found, tally.best_lead, tally.won = 1, 0, 0, -64, False
    start.formation, start.parent, start.cursor, start.depth, start.next = 0, 0, cursor, 0, _LAST
    tally.queues[0], tally.waiting = 0, 1
    while tally.waiting and tally.states <= width and not tally.won:
        _expand(arena, memory, _next_state(memory))
    tally.complete = tally.waiting == 0
    found: int = tally.found
    return found


@inlined
def _next_state(memory: TurnMemory) -> int:
    """Take the latest state from the lowest queue."""
    tally = memory.tallies[0]
    queue = lowest(tally.waiting)
    head: int = tally.queues[queue]
    tally.queues[queue] = memory.states[head].next
    if memory.states[head].next == _LAST:
        tally.waiting = without_lowest(tally.waiting)
    return head


@inlined
def _expand(arena: Record, memory: TurnMemory, head: int) -> None:
    """Play every untried cell that the cursor can walk to from a state."""
    table, index = memory.table, memory.states[head].formation
    formation = table.formations[index]
    busy = _ALL_CELLS if table.searches[0].stuck else _cells_with_movers(arena, formation.own)
    walked, tried = 1 << memory.states[head].cursor, formation.tried
    while walked:
        cells = beside(arena, walked) & ~tried
        tried |= cells
        walked, cells = cells & ~busy, cells & busy
        while cells:
            move = lowest(cells)
            cells = without_lowest(cells)
            after, landed, ends_turn = play_from(arena, table, index, move)
            if ends_turn:
                _add_ending(arena, memory, head, move, after)
            elif landed:
                _add_state(memory, head, move, after)
            else:
                walked |= 1 << move
    formation.tried = tried


@inlined
def _cells_with_movers(arena: Record, team: int) -> int:
    """The cells that would move a piece but for a block."""
    cells = 0
    while team:
        cells |= arena.cells[lowest(team)]
        team = without_lowest(team)
    return cells


@inlined
def _add_ending(arena: Record, memory: TurnMemory, parent: int, move: int, own: int) -> None:
    tally, search = memory.tallies[0], memory.table.searches[0]
    foe = search.foe
    tally.states += 1
    tally.best_lead = max(tally.best_lead, lead(own, foe))
    is_wanted = not tally.hunts or lead(own, foe) >= tally.best_lead - 1 or has_won(arena, own, foe & ~own)
    if is_wanted and _is_new_ending(memory, own, move):
        ending = memory.endings[tally.found]
        ending.own, ending.parent, ending.move, ending.in_tree = own, parent, move, False
        tally.found += 1
        tally.won |= foe != 0 and tally.best_lead == search.team_size


@inlined
def _is_new_ending(memory: TurnMemory, own: int, move: int) -> bool:
    """If so, its slot is taken for the next ending."""
    slots, tally, mask = memory.ending_slots, memory.tallies[0], memory.table.searches[0].mask
    place = first_slot(own ^ move << 20, mask)
    while slots[place].stamp == tally.stamp:
        other = memory.endings[slots[place].index]
        if other.own == own and other.move == move:
            return False
        place = place + 1 & mask
    slots[place].stamp, slots[place].index = tally.stamp, tally.found
    return True


@inlined
def _add_state(memory: TurnMemory, parent: int, move: int, own: int) -> None:
    tally, table, search = memory.tallies[0], memory.table, memory.table.searches[0]
    tally.states += 1
    index = index_of(table, own, search.trails, 0)
    if not is_first_arrival(table.formations[index], move):
        return
    tally.last_state += 1
    state = memory.states[tally.last_state]
    state.formation, state.parent, state.cursor = index, parent, move
    queue = state.depth = memory.states[parent].depth + 1
    if tally.hunts:
        queue = queue_for(tally.launches, tally.launch_sets, own, queue, search.team_size - count(own))
    queue = max(0, min(queue, QUEUES - 1))
    state.next = tally.queues[queue] if tally.waiting >> queue & 1 else _LAST
    tally.queues[queue] = tally.last_state
    tally.waiting |= 1 << queue


@entry_point
def line_to(arenas: Array, memory: TurnMemory, states: Array, ending: int, most: int) -> int:
    """Hunt for a position's ending of this number again, write its line, and return the line's length.

    If the turn is too long to see an end to, the line goes as far as the search did.
    """
    arena, state, width = arenas[0], states[0], 64
    while (
        list_endings(arena, memory, state.own, state.foe, state.cursor, state.trails, width, True) <= ending
    ):
        if width >= most:
            last = memory.states[memory.tallies[0].last_state]
            return write_line(arena, memory, last.parent, last.cursor)
        width = min(4 * width, most)
    return write_line(arena, memory, memory.endings[ending].parent, memory.endings[ending].move)


@compiled
def write_line(arena: Record, memory: TurnMemory, parent: int, move: int) -> int:
    """Write the moves to a state of the latest search and then `move`, and return their number."""
    line, length = memory.line, 0
    while True:
        state, shifting = memory.states[parent], 0
        for cell in range(CELLS):
            if play_from(arena, memory.table, state.formation, cell)[1]:
                shifting |= 1 << cell
        line[length] = move
        length += 1
        # Backwards from the move, each step to a cell that is one nearer to the cursor.
        while not beside(arena, 1 << state.cursor) >> move & 1:
            ring = beside(arena, 1 << state.cursor) & ~shifting
            while not ring & beside(arena, 1 << move):
                ring |= beside(arena, ring) & ~shifting
            move = lowest(ring & beside(arena, 1 << move))
            line[length] = move
            length += 1
        if parent == 0:
            break
        parent, move = state.parent, state.cursor
    for place in range(length // 2):
        line[place], line[length - 1 - place] = line[length - 1 - place], line[place]
    return length
