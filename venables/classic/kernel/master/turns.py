"""Every way to end a turn.

The cells that shift no piece only carry the cursor, so they are flooded as a set, and are no states here.
Formations are compared whole, not by a key alone, because a proof must not miss a line.
"""

from venables.classic.kernel.bits import GOLDEN, count, lowest, shifted_right, times, without_lowest
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import Array, Record
from venables.classic.kernel.master.hunting import find_launches, queue_for
from venables.classic.kernel.master.layout import CELLS, MAX_WIDTH, QUEUES, TurnMemory
from venables.classic.kernel.rules import ends_turn, is_stuck, step
from venables.classic.kernel.stamps import next_stamp

ALL_CELLS = (1 << CELLS) - 1
LEFT_COLUMN = 0b00001_00001_00001_00001_00001
_RIGHT_COLUMN = LEFT_COLUMN << 4
_LAST = -1


@inlined
def beside(arena: Record, cells: int) -> int:
    """The cells that the cursor can step to from any of these."""
    steps = cells << 5 | cells >> 5 | (cells & ~_RIGHT_COLUMN) << 1 | (cells & ~LEFT_COLUMN) >> 1
    if arena.icc_wraps:
        steps |= cells << 20 | cells >> 20 | (cells & _RIGHT_COLUMN) >> 4 | (cells & LEFT_COLUMN) << 4
    return steps & ALL_CELLS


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
    states, endings = memory.states, memory.endings
    formations, saved = memory.formations, memory.formation_trails
    tally, size = memory.tallies[0], count(team)
    trails, queues = tally.trails, tally.queues
    next_stamp(memory.ending_slots, tally.searches)
    tally.searches = next_stamp(memory.formation_slots, tally.searches)
    width = min(width, MAX_WIDTH, len(saved) // size - CELLS - 1)
    # A small search keeps to a corner of the tables, which then stays in the processor's cache.
    slots = 256
    while slots < 2 * (width + CELLS):
        slots *= 2

    launch_sets = find_launches(arena, foe, tally.launches)
    stuck = is_stuck(arena, team_trails, team)  # only a position in mid-turn can be
    _save(formations[0], saved, 0, team, team_trails)
    start = states[0]
    start.formation, start.parent, start.cursor, start.depth, start.next = 0, 0, cursor, 0, _LAST
    queues[0], waiting = 0, 1  # `waiting` is the set of queues that hold a state
    state_count = formation_count = 1
    found = spent = 0
    best_lead, won = -64, False
    while waiting and spent < width and not won:
        head = queues[lowest(waiting)]
        queues[lowest(waiting)] = states[head].next
        if states[head].next == _LAST:
            waiting = without_lowest(waiting)
        index = states[head].formation
        own, tried = formations[index].own, formations[index].tried
        busy = _load(arena, saved, index * size, own, trails)
        if stuck:
            busy = ALL_CELLS
        walked = 1 << states[head].cursor
        while walked:
            cells = beside(arena, walked) & ~tried
            tried |= cells
            walked, cells = cells & ~busy, cells & busy
            while cells:
                move = lowest(cells)
                cells = without_lowest(cells)
                left, landed = step(arena, trails, own, move)
                if not landed and not stuck:
                    walked |= 1 << move
                    continue
                spent += 1
                after = own & ~left | landed
                if ends_turn(arena, trails, after, foe, landed):
                    best_lead = max(best_lead, lead(after, foe))
                    is_wanted = not hunts or lead(after, foe) >= best_lead - 1 or foe & ~after == 0
                    if is_wanted and _is_new_ending(memory, slots, after, move, found):
                        ending = endings[found]
                        ending.own, ending.parent, ending.move, ending.in_tree = after, head, move, False
                        found += 1
                        won |= foe != 0 and best_lead == size
                else:
                    reached = _formation_index(memory, slots, size, after, trails, formation_count)
                    formation_count = max(formation_count, reached + 1)
                    if not formations[reached].entered >> move & 1:
                        formations[reached].entered |= 1 << move
                        state = states[state_count]
                        state.formation, state.parent, state.cursor = reached, head, move
                        queue = state.depth = states[head].depth + 1
                        if hunts:
                            queue = queue_for(tally.launches, launch_sets, after, queue, size - count(after))
                        queue = max(0, min(queue, QUEUES - 1))
                        state.next = queues[queue] if waiting >> queue & 1 else _LAST
                        queues[queue] = state_count
                        waiting |= 1 << queue
                        state_count += 1
                if landed & own:  # the step overwrote a sacrificed piece's trail
                    _load(arena, saved, index * size, own, trails)
        formations[index].tried = tried
    tally.states, tally.last_state, tally.best_lead = spent + 1, state_count - 1, best_lead
    tally.complete = waiting == 0
    return found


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
    states, line, trails = memory.states, memory.line, memory.tallies[0].trails
    size, length = count(memory.formations[0].own), 0
    while True:
        state = states[parent]
        own = memory.formations[state.formation].own
        shifting = 0
        for cell in range(CELLS):
            _load(arena, memory.formation_trails, state.formation * size, own, trails)
            if step(arena, trails, own, cell)[1]:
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


@inlined
def _is_new_ending(memory: TurnMemory, slots: int, own: int, move: int, index: int) -> bool:
    table, search = memory.ending_slots, memory.tallies[0].searches
    at = shifted_right(times(own ^ shifted_right(own, 29) ^ move << 20, GOLDEN), 40) & slots - 1
    while table[at].search == search:
        other = memory.endings[table[at].index]
        if other.own == own and other.move == move:
            return False
        at = at + 1 & slots - 1
    table[at].search, table[at].index = search, index
    return True


@inlined
def _formation_index(memory: TurnMemory, slots: int, size: int, own: int, trails: Array, fresh: int) -> int:
    """The index of an equal formation, or else `fresh`, where this one is then kept."""
    table, search, saved = memory.formation_slots, memory.tallies[0].searches, memory.formation_trails
    at = shifted_right(_save(memory.formations[fresh], saved, fresh * size, own, trails), 40) & slots - 1
    while table[at].search == search:
        other: int = table[at].index
        if memory.formations[other].own == own:
            differences = 0
            for piece in range(count(own)):
                differences |= saved[other * size + piece] ^ saved[fresh * size + piece]
            if not differences:
                return other
        at = at + 1 & slots - 1
    table[at].search, table[at].index = search, fresh
    return fresh


@inlined
def _save(formation: Record, saved: Array, at: int, team: int, trails: Array) -> int:
    """Keep a formation, and return a hash of it."""
    formation.own, formation.tried, formation.entered = team, 0, 0
    key = team
    while team:
        saved[at] = trail = trails[lowest(team)]
        key = (key << 7 | shifted_right(key, 57)) ^ trail
        at += 1
        team = without_lowest(team)
    return times(key ^ shifted_right(key, 29), GOLDEN)


@inlined
def _load(arena: Record, saved: Array, at: int, team: int, trails: Array) -> int:
    """Bring back a formation's trails, and return the cells that would move a piece but for a block."""
    busy = 0
    while team:
        square = lowest(team)
        trails[square] = saved[at]
        busy |= arena.cells[square]
        at += 1
        team = without_lowest(team)
    return busy
