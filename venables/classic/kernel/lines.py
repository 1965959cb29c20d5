"""The engine's `TurnSearch`, compiled: the same lines, in the same order, counted in the same way."""

from venables.classic.kernel.bits import GOLDEN, count, lowest, mix, plus, shifted_right, without_lowest
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import NO_CAPTURE, Array, LineMemory, Record
from venables.classic.kernel.rules import ends_turn, first_target, is_stuck, step, survey
from venables.classic.kernel.stamps import next_stamp

_WIN, _ABOVE_ANY_WORTH = 128, 256  # in pieces


@entry_point
def list_lines(
    arenas: Array, memory: LineMemory, states: Array, nodes: int, captures: int
) -> tuple[int, int]:
    survey(arenas[0])
    return search_lines(arenas[0], memory, states[0], nodes, captures)


@entry_point
def choose_endings(lines: Array, memory: LineMemory, states: Array, chosen: Array) -> int:
    """Fill `chosen` with the first line to each of the best sets of squares, and return their number."""
    foe, found, worth = states[0].foe, 0, _ABOVE_ANY_WORTH
    scratch = memory.scratches[0]
    scratch.searches = next_stamp(memory.table, scratch.searches)
    while True:
        next_worth = -_ABOVE_ANY_WORTH
        for index in range(len(lines)):
            if not lines[index].ends_turn:
                continue
            own = lines[index].own
            own_worth = count(own) - count(foe & ~own) + (0 if foe & ~own else _WIN)
            if own_worth < worth:
                next_worth = max(next_worth, own_worth)
            elif own_worth == worth and _is_new(memory.table, scratch.searches, own):
                chosen[found] = index
                found += 1
                if found == len(chosen):
                    return found
        if next_worth == -_ABOVE_ANY_WORTH:
            return found
        worth = next_worth


@inlined
def _is_new(table: Array, stamp: int, team: int) -> bool:
    place = mix(team) & len(table) - 1
    while table[place].search == stamp:
        if table[place].key == team:
            return False
        place = place + 1 & len(table) - 1
    table[place].search, table[place].key = stamp, team
    return True


@compiled
def search_lines(
    arena: Record, memory: LineMemory, state: Record, nodes: int, captures: int
) -> tuple[int, int]:
    """Look at `nodes` lines, and stop at one that makes so many `captures`.

    Returns how many lines it looked at, and the one that it stopped at. Line 0 is the start.
    """
    lines, formations, scratch = memory.lines, memory.formations, memory.scratches[0]
    trails, paths, foe, size = scratch.trails, scratch.paths, state.foe, count(state.own)
    scratch.searches = next_stamp(memory.table, scratch.searches)
    slots = 256
    while slots < 2 * nodes:
        slots *= 2
    for square in range(64):
        trails[square], paths[square] = state.trails[square], square
    _index_of(memory, slots, size, state.own, 0)
    stuck = is_stuck(arena, trails, state.own)
    start = lines[0]
    start.own, start.formation, start.move, start.ends_turn = state.own, 0, state.cursor, False
    head = last = 0
    formation_count, loaded = 1, 0
    while head <= last:
        parent = lines[head]
        own, index = parent.own, parent.formation
        for choice in range(0 if parent.ends_turn else arena.cursor_step_count[parent.move]):
            move = arena.cursor_steps[parent.move, choice]
            if formations[index].tried >> move & 1:
                continue
            if last == nodes:
                return last, NO_CAPTURE
            formations[index].tried |= 1 << move
            last += 1
            line = lines[last]
            line.own, line.formation, line.parent, line.move, line.ends_turn = own, index, head, move, stuck
            if not own & arena.movers[move]:
                continue
            if loaded != index:
                _load(memory, index * size, own)
                loaded = index
            left, landed = step(arena, trails, own, move)
            if not landed:
                continue
            line.own = own & ~left | landed
            if count(landed & foe) >= captures:
                return last, last
            line.ends_turn = ends_turn(arena, trails, line.own, foe, landed)
            if not line.ends_turn:
                _extend_paths(arena, trails, paths, left, landed, move)
                line.formation = _index_of(memory, slots, size, line.own, formation_count)
                formation_count = max(formation_count, line.formation + 1)
            if landed & own:  # the step overwrote a sacrificed piece's trail
                loaded = -1
        head += 1
    return last, NO_CAPTURE


@inlined
def _extend_paths(arena: Record, trails: Array, paths: Array, left: int, landed: int, move: int) -> None:
    """A path is a digest of a trail in its order, which the engine tells apart though no rule does."""
    while left:
        square = lowest(left)
        target = first_target(arena, square, arena.targets[square, move % 5] & landed & ~trails[square])
        paths[target] = mix(plus(mix(plus(paths[square], GOLDEN)), target))
        left, landed = without_lowest(left), landed & ~(1 << target)


@inlined
def _index_of(memory: LineMemory, slots: int, size: int, team: int, fresh: int) -> int:
    """The index of the formation with these paths, or else `fresh`, where it is then kept."""
    scratch, table, key, at = memory.scratches[0], memory.table, 0, fresh * size
    while team:
        square = lowest(team)
        memory.pieces[at].trail, memory.pieces[at].path = scratch.trails[square], scratch.paths[square]
        key = plus(key, scratch.paths[square])
        at += 1
        team = without_lowest(team)
        key = mix(key)
    place = shifted_right(key, 20) & slots - 1
    while table[place].search == scratch.searches:
        if table[place].key == key:
            known: int = table[place].formation
            return known
        place = place + 1 & slots - 1
    table[place].search, table[place].key, table[place].formation = scratch.searches, key, fresh
    memory.formations[fresh].tried = 0
    return fresh


@inlined
def _load(memory: LineMemory, at: int, team: int) -> None:
    scratch = memory.scratches[0]
    while team:
        square, piece = lowest(team), memory.pieces[at]
        scratch.trails[square], scratch.paths[square] = piece.trail, piece.path
        at += 1
        team = without_lowest(team)
