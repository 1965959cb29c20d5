"""The engine's `Lines`, compiled: the same breadth-first search, with the same order and count of lines."""

from venables.classic.kernel.bits import GOLDEN, count, lowest, mix, plus, without_lowest
from venables.classic.kernel.formations import (
    begin_search,
    empty,
    index_of,
    is_first_try,
    load_by_piece,
    play_from,
    save_by_piece,
)
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import NO_CAPTURE, Array, FormationTable, LineMemory, Record
from venables.classic.kernel.rules import first_target, has_won, survey

_WIN, _ABOVE_ANY_WORTH = 128, 256  # in pieces


@entry_point
def list_lines(
    arenas: Array, memory: LineMemory, states: Array, nodes: int, captures: int
) -> tuple[int, int]:
    survey(arenas[0])
    return search_lines(arenas[0], memory, states[0], nodes, captures)


@entry_point
def choose_endings(lines: Array, table: FormationTable, states: Array, chosen: Array) -> int:
    """Fill `chosen` with the first line to each of the best sets of squares, and return their number."""
    foe, found, worth = states[0].foe, 0, _ABOVE_ANY_WORTH
    empty(table, len(chosen), 0)
    while True:
        next_worth = -_ABOVE_ANY_WORTH
        for index in range(len(lines)):
            if not lines[index].ends_turn:
                continue
            own = lines[index].own
            own_worth = count(own) - count(foe & ~own) + (_WIN if has_won(own, foe & ~own) else 0)
            if own_worth < worth:
                next_worth = max(next_worth, own_worth)
            elif own_worth == worth and _is_new(table, own):
                chosen[found] = index
                found += 1
                if found == len(chosen):
                    return found
        if next_worth == -_ABOVE_ANY_WORTH:
            return found
        worth = next_worth


@inlined
def _is_new(table: FormationTable, squares: int) -> bool:
    """The table serves as a plain set here: each entry is a tag, without a team."""
    size: int = table.searches[0].size
    return index_of(table, 0, table.searches[0].trails, squares) == size


@compiled
def search_lines(
    arena: Record, memory: LineMemory, state: Record, nodes: int, captures: int
) -> tuple[int, int]:
    """Look at `nodes` lines, and stop at one that makes so many `captures`.

    Returns how many lines it looked at, and the one that it stopped at. Line 0 is the start.
    """
    lines, table = memory.lines, memory.table
    begin_search(arena, table, nodes + 1, state.own, state.foe, state.trails)
    for square in range(64):
        memory.paths[square] = square
    save_by_piece(memory.saved_paths, 0, state.own, memory.paths)
    start = lines[0]
    start.own, start.formation, start.move, start.ends_turn = state.own, 0, state.cursor, False
    head = last = 0
    while head <= last:
        parent = lines[head]
        index = parent.formation
        for choice in range(0 if parent.ends_turn else arena.cursor_step_count[parent.move]):
            move = arena.cursor_steps[parent.move, choice]
            if not is_first_try(table.formations[index], move):
                continue
            if last == nodes:
                return last, NO_CAPTURE
            last += 1
            line = lines[last]
            line.own, landed, line.ends_turn = play_from(arena, table, index, move)
            line.formation, line.parent, line.move = index, head, move
            if count(landed & state.foe) >= captures:
                return last, last
            if landed and not line.ends_turn:
                line.formation = _formation_after(arena, memory, index, move, line.own, landed)
        head += 1
    return last, NO_CAPTURE


@inlined
def _formation_after(
    arena: Record, memory: LineMemory, index: int, move: int, after: int, landed: int
) -> int:
    """The engine tells trails apart by their order, though no rule does. A path is a digest of that order."""
    table, paths, search = memory.table, memory.paths, memory.table.searches[0]
    own = table.formations[index].own
    load_by_piece(memory.saved_paths, index * search.team_size, own, paths)
    left = own & ~after
    while left:
        square = lowest(left)
        choices = arena.targets[square, move % 5] & landed & ~search.trails[square]
        target = first_target(arena, square, choices)
        paths[target] = mix(plus(mix(plus(paths[square], GOLDEN)), target))
        left, landed = without_lowest(left), landed & ~(1 << target)
    tag = save_by_piece(memory.saved_paths, search.size * search.team_size, after, paths)
    return index_of(table, after, search.trails, tag)
