"""Plays stored games again, and logs their moves, their turns and the positions between those."""

import numpy as np

from venables.classic.engine.opening import FAIR_DEAL_NODES
from venables.classic.engine.rules import Rules
from venables.classic.kernel import layout
from venables.classic.kernel.bits import count, lowest, plus, stream_start, times, without_lowest
from venables.classic.kernel.formations import play_from
from venables.classic.kernel.games import close_game, close_turn, deal_opening, pass_turn, play_game
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import (
    CHECKSUM_FACTOR,
    CHECKSUM_MASK,
    NOBODY,
    Array,
    LineMemory,
    Record,
    Workspace,
)
from venables.classic.kernel.lines import search_lines
from venables.classic.kernel.replay_layout import (
    BY_LEVELS,
    BY_PATH,
    DEALT,
    EVERY_TURN,
    JOB,
    NO_STEP,
    NOT_PLAYED,
    Logs,
    new_logs,
    steps_by_direction,
)
from venables.classic.kernel.rules import is_over, is_stuck, moves_left, play_move, survey
from venables.common.runs.seeds import OPENING, PLAY

_MORE_THAN_ANY = 64  # captures
# In the scratch states: the game that is being replayed, and a position with the other side to move.
_GAME, _PASSED = 0, 1


def replay(
    rules: Rules, team_size: int, starts: tuple[Array, Array], jobs: Array, plans: Array, logs: Logs
) -> tuple[Array, Array]:
    """Fill in the logs, and return each game's tally and the colors of its board.

    A game never writes past the room that its job gives it. If it did not fit, its tally shows that.
    """
    tallies, colors = np.zeros((len(jobs), 2), layout.TALLY), np.zeros((len(jobs), 64), np.uint8)
    space = layout.new_workspace(int(plans["nodes"].max(initial=0)), team_size)
    memory = layout.new_line_memory(max(logs.nodes, FAIR_DEAL_NODES if rules.fair_deal else 0), team_size)
    setting = layout.new_arena(rules, None), steps_by_direction(rules), *starts
    _replay_games(*setting, space, memory, np.zeros(2, layout.STATE), jobs, plans, logs, tallies, colors)
    played, replayed = tallies.T
    return np.where(played["moves"] > jobs["moves"], played, replayed), colors


def warm_up() -> None:
    logs = new_logs(0, 0, details=False, positions=0, turn=0, nodes=0)
    starts = np.zeros(0, layout.STATE), np.zeros((0, 64), np.uint8)
    replay(Rules(), 1, starts, np.zeros(0, JOB), np.zeros(0, layout.PLAN), logs)


@entry_point
def _replay_games(
    arenas: Array,
    steps: Array,
    starts: Array,
    start_colors: Array,
    space: Workspace,
    memory: LineMemory,
    states: Array,
    jobs: Array,
    plans: Array,
    logs: Logs,
    tallies: Array,
    colors: Array,
) -> None:
    arena = arenas[0]
    for index in range(len(jobs)):
        job, plan = jobs[index], plans[index]
        if job.start == DEALT:
            deal_opening(arenas, memory, space.states[0], stream_start(plan.seed, job.opening, OPENING))
        else:
            space.states[0] = starts[job.start]
            for square in range(64):
                arena.colors[square] = start_colors[job.start, square]
            survey(arena)
        states[_GAME] = space.states[0]
        for square in range(64):
            colors[index, square] = arena.colors[square]

        cells = logs.cells[job.moves_at : job.moves_at + job.moves]
        if job.source == BY_LEVELS:
            play_game(
                arena,
                space.states[0],
                space,
                plan,
                0,
                stream_start(plan.seed, job.game, PLAY),
                tallies[index, 0],
                cells,
            )
            cells = cells[: tallies[index, 0].moves]
        if job.source == NOT_PLAYED:
            _describe(arena, memory, states, logs.nodes, 1, logs.positions[job.positions_at])
        else:
            _follow(arena, steps, memory, states, job, cells, logs, tallies[index, 1])


@compiled
def _follow(
    arena: Record,
    steps: Array,
    memory: LineMemory,
    states: Array,
    job: Record,
    cells: Array,
    logs: Logs,
    tally: Record,
) -> None:
    """Make the moves in `cells`, as far as they fit the game."""
    state, log = states[_GAME], logs.turns
    tally.captured_first = NOBODY
    while tally.moves < len(cells) and tally.turns < job.turns and not is_over(arena, state.own, state.foe):
        side, team, enemies, began, turn = state.side, state.own, state.foe, tally.moves, tally.turns + 1
        if len(logs.positions) and logs.turn in (EVERY_TURN, turn):
            place = job.positions_at + (tally.turns if logs.turn == EVERY_TURN else 0)
            _describe(arena, memory, states, logs.nodes, turn, logs.positions[place])
        if not _follow_turn(arena, steps, state, job, cells, logs, tally):
            return
        at, own, foe = job.turns_at + tally.turns, count(state.own), count(enemies & ~state.own)
        log.turn[at], log.side[at], log.moves[at] = turn, side, tally.moves - began
        log.captures[at], log.sacrifices[at] = count(enemies) - foe, count(team) - own
        log.first_pieces[at], log.second_pieces[at] = (foe, own) if side else (own, foe)
        close_turn(state, tally, team, began)
    close_game(arena, state, tally)


@inlined
def _follow_turn(
    arena: Record, steps: Array, state: Record, job: Record, cells: Array, logs: Logs, tally: Record
) -> bool:
    """Move the team and its cursor until the turn or the cells end. False if a path leaves the ICC."""
    own, foe, cursor, checksum, log = state.own, state.foe, state.cursor, tally.checksum, logs.moves
    began = moves = tally.moves
    limit = began + moves_left(arena, state)
    stuck, ends_turn = moves == 0 and is_stuck(arena, state.trails, own), False
    while moves < len(cells) and not ends_turn:
        if job.source == BY_PATH:
            cells[moves] = steps[cursor, cells[moves]]
            if cells[moves] == NO_STEP:
                return False
        cursor, before = cells[moves], own
        own, landed, ends_turn = play_move(arena, state.trails, own, foe, cursor, stuck)
        ends_turn |= moves + 1 == limit
        if len(log.step):
            at = job.moves_at + moves
            log.step[at], log.moved[at], log.ends_turn[at] = moves - began + 1, count(landed), ends_turn
            log.captures[at], log.sacrifices[at] = count(landed & foe), count(before) - count(own)
        moves += 1
        checksum = plus(times(checksum, CHECKSUM_FACTOR), cursor)
    state.own, state.cursor, tally.moves, tally.checksum = own, cursor, moves, checksum & CHECKSUM_MASK
    return True


@compiled
def _describe(arena: Record, memory: LineMemory, states: Array, nodes: int, turn: int, entry: Record) -> None:
    """Fill in a `TURN_START` for the game's position."""
    state = states[_GAME]
    entry.own, entry.foe, entry.side, entry.turn = state.own, state.foe, state.side, turn
    entry.cursor, entry.foe_cursor = state.cursor, state.foe_cursor
    entry.own_pieces, entry.enemy_pieces = count(state.own), count(state.foe)
    team = state.own
    while team:
        entry.contacts += count(arena.neighbors[lowest(team)] & state.foe)
        team = without_lowest(team)

    entry.states, entry.shortest_capture, entry.most_captures = _captures(arena, memory, state, nodes)
    for move in range(25):  # in the formation that the search began with
        entry.mobility += play_from(arena, memory.table, 0, move)[1] != 0

    states[_PASSED] = states[_GAME]
    pass_turn(states[_PASSED])
    _, entry.shortest_threat, entry.most_threatened = _captures(arena, memory, states[_PASSED], nodes)


@compiled
def _captures(arena: Record, memory: LineMemory, state: Record, nodes: int) -> tuple[int, int, int]:
    """How many lines were looked at, the length of the shortest capture, and the most that one takes."""
    last, _ = search_lines(arena, memory, state, nodes, _MORE_THAN_ANY)
    first = most = length = 0
    for index in range(1, last + 1):
        taken = count(memory.lines[index].own & state.foe)
        if taken > most:
            first, most = first or index, taken
    while first:
        first = memory.lines[first].parent
        length += 1
    return last, length, most
