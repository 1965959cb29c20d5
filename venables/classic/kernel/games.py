"""Whole games, and a level's turn for a game that Python keeps."""

from venables.classic.engine.opening import DOUBLE, FAIR_DEAL_NODES, MOST_DEALS
from venables.classic.kernel.bits import GOLDEN, below, count, mix, plus, stream_start, times
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import (
    CHECKSUM_FACTOR,
    CHECKSUM_MASK,
    DEALING_ARENA,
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
from venables.classic.kernel.rules import (
    begin_game,
    clear_trails,
    deal,
    has_won,
    is_over,
    is_stuck,
    moves_left,
    play_move,
    survey,
)
from venables.classic.kernel.strategy import choose_line
from venables.common.runs.seeds import OPENING, PLAY


@entry_point
def play_games(
    arenas: Array,
    states: Array,
    space: Workspace | None,
    deal_memory: LineMemory | None,
    plans: Array,
    starts: Array,
    start_colors: Array,
    first: int,
    tallies: Array,
    move_log: Array,
) -> None:
    """Play games `first` and up, one for each tally. The log takes as much of the last game as fits.

    The openings take the `starts` in rotation. Without any, they are dealt. Random play needs no `space`,
    and no `deal_memory` unless the deal must be fair. numba then compiles no search.
    """
    arena, plan, state = arenas[0], plans[0], states[0]
    surveyed = -1
    for offset in range(len(tallies)):
        index = first + offset
        opening = index >> 1 if plan.swap_sides else index
        if len(starts) == 0:
            deal_opening(arenas, deal_memory, state, stream_start(plan.seed, opening, OPENING))
        else:
            start = opening % len(starts)
            states[0] = starts[start]
            if start != surveyed:
                for square in range(64):
                    arena.colors[square] = start_colors[start, square]
                survey(arena)
                surveyed = start
        swapped = index & 1 if plan.swap_sides else 0
        stream = stream_start(plan.seed, index, PLAY)
        play_game(arena, state, space, plan, swapped, stream, tallies[offset], move_log)


@entry_point
def plan_turn(arenas: Array, space: Workspace, states: Array, traits: int, budget: int, draw: int) -> int:
    """The index of the workspace's line that a searching level plays from a position."""
    survey(arenas[0])
    return choose_line(arenas[0], space, states[0], traits, budget, draw)


@compiled
def deal_opening(arenas: Array, memory: LineMemory | None, state: Record, stream: int) -> None:
    arena = arenas[0]
    for _ in range(MOST_DEALS):
        stream = deal(arena, state, stream)
        if memory is None:
            break
        if not arena.fair_deal or not _offers_a_double(arenas[DEALING_ARENA], arena.colors, memory, state):
            break
    survey(arena)
    begin_game(arena, state)


@inlined
def _offers_a_double(arena: Record, colors: Array, memory: LineMemory, state: Record) -> bool:
    for square in range(64):
        arena.colors[square] = colors[square]
    survey(arena)
    return search_lines(arena, memory, state, FAIR_DEAL_NODES, DOUBLE)[1] != NO_CAPTURE


@compiled
def play_game(
    arena: Record,
    state: Record,
    space: Workspace | None,
    plan: Record,
    swapped: int,
    stream: int,
    tally: Record,
    move_log: Array,
) -> None:
    """Play on from the state. The tally must be zero."""
    tally.captured_first = NOBODY
    while (
        not is_over(arena, state.own, state.foe)
        and tally.turns < plan.max_turns
        and tally.moves < plan.max_moves
    ):
        team, began = state.own, tally.moves
        _play_turn(arena, state, space, plan, state.side ^ swapped, stream, tally, move_log)
        close_turn(state, tally, team, began)
    close_game(arena, state, tally)


@inlined
def close_turn(state: Record, tally: Record, team: int, began: int) -> None:
    """Count a turn that began with this team after so many moves, and let the other side move."""
    side, captured = state.side, state.foe & state.own
    tally.turns += 1
    tally.longest_turn = max(tally.longest_turn, tally.moves - began)
    tally.sacrifices[side] += count(team) - count(state.own)
    if captured:
        tally.captures[side] += count(captured)
        if tally.captured_first == NOBODY:
            tally.captured_first = side
    pass_turn(state)


@inlined
def pass_turn(state: Record) -> None:
    state.own, state.foe = state.foe & ~state.own, state.own
    state.cursor, state.foe_cursor = state.foe_cursor, state.cursor
    state.side, state.turn_moves = state.side ^ 1, 0
    clear_trails(state.trails, state.own)


@inlined
def close_game(arena: Record, state: Record, tally: Record) -> None:
    if has_won(arena, state.own, state.foe):
        tally.result, tally.points = state.side, count(state.own)
    elif has_won(arena, state.foe, state.own):
        tally.result, tally.points = state.side ^ 1, count(state.foe)
    else:
        tally.result = DRAW if is_over(arena, state.own, state.foe) else UNFINISHED


@inlined
def _play_turn(
    arena: Record,
    state: Record,
    space: Workspace | None,
    plan: Record,
    player: int,
    stream: int,
    tally: Record,
    move_log: Array,
) -> None:
    """Move the team and its cursor until the turn ends, or the game is cut off."""
    traits = plan.traits[player]
    own, foe, cursor, moves, checksum = state.own, state.foe, state.cursor, tally.moves, tally.checksum
    stuck = moves == 0 and is_stuck(arena, state.trails, own)  # only a game's first turn can begin so
    began, max_moves = moves - state.turn_moves, min(plan.max_moves, moves + moves_left(arena, state))
    stream = plus(stream, times(moves, GOLDEN))
    line = played = length = 0
    while moves < max_moves:
        stream = plus(stream, GOLDEN)
        if traits == RANDOM:
            cursor = arena.random_steps[cursor, below(mix(stream), RANDOM_FACES)]
        elif space is not None:
            if played == length:
                state.own, state.cursor, state.turn_moves = own, cursor, moves - began
                line = choose_line(arena, space, state, traits, plan.nodes[player], mix(stream))
                played, length = 0, space.line_lengths[line]
            cursor = space.lines[line, played]
            played += 1
        if moves < len(move_log):
            move_log[moves] = cursor
        moves += 1
        checksum = plus(times(checksum, CHECKSUM_FACTOR), cursor)
        own, _, ends_turn = play_move(arena, state.trails, own, foe, cursor, stuck)
        if ends_turn:
            break
    state.own, state.cursor, tally.moves, tally.checksum = own, cursor, moves, checksum & CHECKSUM_MASK
