"""Whole games, and the two functions that Python calls."""

from venables.classic.engine.opening import DOUBLE, FAIR_DEAL_NODES, MOST_DEALS
from venables.classic.kernel.bits import GOLDEN, below, count, mix, plus, stream_start, times
from venables.classic.kernel.jit import compiled, entry_point
from venables.classic.kernel.layout import (
    CHECKSUM_FACTOR,
    CHECKSUM_MASK,
    DRAW,
    NO_CAPTURE,
    NOBODY,
    RANDOM_FACES,
    UNFINISHED,
    Array,
    LineMemory,
    Record,
    Workspace,
)
from venables.classic.kernel.levels import RANDOM
from venables.classic.kernel.lines import search_lines
from venables.classic.kernel.rules import clear_trails, deal, ends_turn, is_over, is_stuck, step, survey
from venables.classic.kernel.strategy import choose_line
from venables.common.runs.seeds import OPENING, PLAY


@entry_point
def play_games(
    arenas: Array,
    space: Workspace,
    deal_memory: LineMemory,
    plans: Array,
    starts: Array,
    start_colors: Array,
    first: int,
    tallies: Array,
    move_log: Array,
    turn_log: Array,
) -> None:
    """Play games `first` and up, one for each tally. The logs take as much of the last game as fits.

    The openings take the `starts` in rotation. Without any, they are dealt.
    """
    arena, plan, state = arenas[0], plans[0], space.states[0]
    surveyed = -1
    for offset in range(len(tallies)):
        index = first + offset
        opening = index >> 1 if plan.swap_sides else index
        if len(starts) == 0:
            _deal(arena, deal_memory, state, stream_start(plan.seed, opening, OPENING))
        else:
            start = opening % len(starts)
            space.states[0] = starts[start]
            if start != surveyed:
                for square in range(64):
                    arena.colors[square] = start_colors[start, square]
                survey(arena)
                surveyed = start
        swapped = index & 1 if plan.swap_sides else 0
        stream = stream_start(plan.seed, index, PLAY)
        _play(arena, space, plan, state, swapped, stream, tallies[offset], move_log, turn_log)


@entry_point
def plan_turn(arenas: Array, space: Workspace, states: Array, level: int, budget: int, draw: int) -> int:
    """The index of the workspace's line that a searching level plays from a position."""
    survey(arenas[0])
    return choose_line(arenas[0], space, states[0], level, budget, draw)


@compiled
def _deal(arena: Record, memory: LineMemory, state: Record, stream: int) -> None:
    for _ in range(MOST_DEALS):
        stream = deal(arena, state, stream)
        survey(arena)
        if (
            not arena.fair_deal
            or search_lines(arena, memory, state, FAIR_DEAL_NODES, DOUBLE)[1] == NO_CAPTURE
        ):
            return


@compiled
def _play(
    arena: Record,
    space: Workspace,
    plan: Record,
    state: Record,
    swapped: int,
    stream: int,
    tally: Record,
    move_log: Array,
    turn_log: Array,
) -> None:
    own, foe, cursor, foe_cursor = state.own, state.foe, state.cursor, state.foe_cursor
    side, trails = state.side, state.trails
    turns = moves = longest = checksum = 0
    max_moves, room = plan.max_moves, len(move_log)
    tally.captured_first = NOBODY
    stuck = is_stuck(arena, trails, own)  # only a start in mid-turn can be

    while not is_over(own, foe) and turns < plan.max_turns and moves < max_moves:
        level, began, team = plan.levels[side ^ swapped], moves, count(own)
        line = played = length = landed = 0
        while moves < max_moves:
            stream = plus(stream, GOLDEN)
            if level == RANDOM:
                cursor = arena.random_steps[cursor, below(mix(stream), RANDOM_FACES)]
            else:
                if played == length:
                    state.own, state.foe, state.cursor, state.foe_cursor = own, foe, cursor, foe_cursor
                    line = choose_line(arena, space, state, level, plan.nodes[side ^ swapped], mix(stream))
                    played, length = 0, space.line_lengths[line]
                cursor = space.lines[line, played]
                played += 1
            if moves < room:
                move_log[moves] = cursor
            moves += 1
            checksum = plus(times(checksum, CHECKSUM_FACTOR), cursor)

            left, landed = step(arena, trails, own, cursor)
            if landed:
                own = own & ~left | landed
                if ends_turn(arena, trails, own, foe, landed):
                    break
            elif stuck:
                break

        if turns < len(turn_log):
            entry = turn_log[turns]
            entry.moves, entry.pieces[side], entry.pieces[side ^ 1] = moves, count(own), count(foe & ~landed)
        turns += 1
        longest = max(longest, moves - began)
        tally.sacrifices[side] += team - count(own)
        if landed & foe:
            tally.captures[side] += count(landed & foe)
            if tally.captured_first == NOBODY:
                tally.captured_first = side
        own, foe, cursor, foe_cursor, side, stuck = foe & ~landed, own, foe_cursor, cursor, side ^ 1, False
        clear_trails(trails, own)

    tally.turns, tally.moves, tally.longest_turn = turns, moves, longest
    tally.checksum = checksum & CHECKSUM_MASK
    if own and foe:
        tally.result = DRAW if is_over(own, foe) else UNFINISHED
    else:
        tally.result, tally.points = side if own else side ^ 1, count(own | foe)
