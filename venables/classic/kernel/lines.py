"""The engine's `Lines`, compiled: the same breadth-first search, with the same order and count of lines."""

from venables.classic.kernel.bits import GOLDEN, count, lowest, mix, plus, without_lowest
from venables.classic.kernel.formations import (
    begin_depth,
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
from venables.classic.kernel.rules import first_target, has_won, is_over, moves_left, survey

_WIN, _ABOVE_ANY_WORTH = 128, 256  # in pieces


@entry_point
def list_lines(
    arenas: Array, memory: LineMemory, states: Array, nodes: int, captures: int
) -> tuple[int, int]:
    survey(arenas[0])
    return search_lines(arenas[0], memory, states[0], nodes, captures)


@entry_point
def choose_endings(arenas: Array, lines: Array, table: FormationTable, states: Array, chosen: Array) -> int:
    """Fill `chosen` with the first line to each of the best sets of squares, and return their number."""
    arena, foe, found, worth = arenas[0], states[0].foe, 0, _ABOVE_ANY_WORTH
    empty(table, len(chosen), 0)
    while True:
        next_worth = -_ABOVE_ANY_WORTH
        for index in range(len(lines)):
            if not lines[index].ends_turn:
                continue
            own = lines[index].own
            own_worth = _worth(arena, own, foe & ~own)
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
def _worth(arena: Record, own: int, foe: int) -> int:
    """In the order of the engine's `worth`."""
    lead = count(own) - count(foe)
    if not is_over(arena, own, foe):
        return lead
    if has_won(arena, own, foe):
        return lead + _WIN
    return lead - _WIN if has_won(arena, foe, own) else 0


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
    left, depth, last_of_depth = moves_left(arena, state), 1, 0
    head = last = 0
    while head <= last:
        if head > last_of_depth:
            depth, last_of_depth = depth + 1, last
            begin_depth(table, left)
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
            line.own, landed, ends_turn = play_from(arena, table, index, move)
            line.ends_turn = ends_turn or depth == left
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
    own, row = table.formations[index].own, index * search.team_size
    load_by_piece(memory.saved_paths, row, own, paths)
    moved = own & (arena.movers[move] if arena.swap else ~after)  # a swap leaves both squares occupied
    while moved:
        square = lowest(moved)
        piece = row + count(own & ~(-1 << square))
        choices = arena.targets[square, move % 5] & landed & ~table.saved_trails[piece]
        if choices:
            target = first_target(arena, square, choices)
            paths[target] = mix(plus(mix(plus(memory.saved_paths[piece], GOLDEN)), target))
            landed &= ~(1 << target)
        moved = without_lowest(moved)
    tag = save_by_piece(memory.saved_paths, search.size * search.team_size, after, paths)
    return index_of(table, after, search.trails, tag & arena.trail_mask)
