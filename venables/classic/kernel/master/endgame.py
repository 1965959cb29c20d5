"""Two against one, solved whole for a board by retrograde analysis, as in an endgame tablebase of chess.

Where the pair can go does not depend on the lone piece: landing on it just ends the game. So one set of
squares, the lone piece's, is kept for each *stance* (the pair's squares and its cursor) and each cell of the
lone piece's cursor.
"""

from typing import NamedTuple

import numpy as np

from venables.classic.kernel.bits import count, lowest, shifted_right, without_lowest
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import Array, Record, record
from venables.classic.kernel.master.layout import CELLS, MAX_WIDTH, PAIRS, TurnMemory
from venables.classic.kernel.master.turns import list_endings, write_line
from venables.classic.kernel.rules import play_move

STANCES = PAIRS * CELLS
# The pair's turns to a win are kept in binary, a plane of sets for each digit.
_PLANES = 6
_MAX_STEPS = 2**23
# A dealt board needs a million moves or so for all its pairs together. With diagonals, or on a regular
# pattern, one pair alone can need any number, so the first such pair gives the board up.
_MOST_MOVES_OF_A_PAIR, _MOST_MOVES = 5_000_000, 150_000_000
# In place of a number of turns.
NEVER, UNSOLVED = 1 << _PLANES, -1

# `hits` are the squares that the pair can land on. `first` and `end` bound its steps to other stances.
_STANCE = record(squares="i8", hits="i8", first="i4", end="i4", changed="?")
# `playable[cursor, move]` are the squares from which the lone piece can play that move next,
# and `heading[move, way]` those from which the move goes in one of the eight directions.
_LONE = record(
    playable=("i8", (CELLS, CELLS)),
    heading=("i8", (CELLS, 8)),
    target=("i1", (64, CELLS)),
    won=("i8", CELLS),
    escapes=("i8", CELLS),
    trails=("i8", 64),
)
_WALK = record(pair="i8", low_trail="i8", high_trail="i8", color="i8")
_OFFSETS = np.array([1, 7, 8, 9, -1, -7, -8, -9])


class Endgame(NamedTuple):
    stances: Array
    steps: Array
    reached_from: Array
    walk: Array
    lone: Array
    won: Array  # with the pair to move
    trapped: Array  # with the lone piece to move
    planes: Array


def new_endgame() -> Endgame:
    return Endgame(
        stances=np.zeros(STANCES, _STANCE),
        steps=np.empty(_MAX_STEPS, np.int32),
        reached_from=np.full(STANCES, -1, np.int32),
        walk=np.zeros(64, _WALK),
        lone=np.zeros(1, _LONE),
        won=np.zeros((STANCES, CELLS), np.int64),
        trapped=np.zeros((STANCES, CELLS), np.int64),
        planes=np.zeros((_PLANES, STANCES, CELLS), np.int64),
    )


@entry_point
def solve_board(arenas: Array, memory: TurnMemory, endgame: Endgame) -> bool:
    """False if the board is so regular that its pairs' turns are too large to list."""
    if not _list_stances(arenas[0], memory, endgame):
        return False
    _list_lone_moves(arenas[0], memory, endgame.lone[0])
    for turns in range(1, NEVER):
        if not _find_wins(endgame, turns):
            return True
        for stance in range(STANCES):
            if endgame.stances[stance].changed:
                _find_traps(endgame, stance)
    return False


@entry_point
def best_endgame_turn(arenas: Array, memory: TurnMemory, endgame: Endgame, states: Array) -> tuple[int, int]:
    """The pair's turns to a win, and the length of the mover's best line, which is written to memory."""
    arena, state, endings = arenas[0], states[0], memory.endings
    own, foe = state.own, state.foe
    pair_moves = count(own) == 2
    # At the start of its turn the pair knows what to look for, and need not list the whole turn.
    enough = 1 if pair_moves else NEVER
    if pair_moves and not state.trails[lowest(own)] | state.trails[lowest(without_lowest(own))]:
        enough = _turns_to_win(endgame, _stance(own, state.cursor), lowest(foe), state.foe_cursor)
    width = 64
    while True:
        best, best_turns = -1, 0
        for index in range(list_endings(arena, memory, own, foe, state.cursor, state.trails, width, False)):
            after, move = endings[index].own, endings[index].move
            if after & foe:
                turns = 1 if pair_moves else NEVER
            elif not pair_moves:
                turns = _turns_to_win(endgame, _stance(foe, state.foe_cursor), lowest(after), move)
            elif count(after) == 1:
                turns = NEVER
            else:
                turns = min(1 + _longest_defense(endgame, _stance(after, move), foe, state.foe_cursor), NEVER)
            is_better = turns < best_turns if pair_moves else turns > best_turns or after & foe != 0
            if best < 0 or is_better:
                best, best_turns = index, turns
        if best >= 0 and (best_turns == enough or memory.tallies[0].complete):
            return best_turns, write_line(arena, memory, endings[best].parent, endings[best].move)
        if width >= MAX_WIDTH:
            return UNSOLVED, 0
        width *= 4


@inlined
def _stance(pair: int, cursor: int) -> int:
    high = lowest(without_lowest(pair))
    return (high * (high - 1) // 2 + lowest(pair)) * CELLS + cursor


@inlined
def _turns_to_win(endgame: Endgame, stance: int, lone: int, lone_cursor: int) -> int:
    turns = 0
    for plane in range(_PLANES):
        turns |= (endgame.planes[plane, stance, lone_cursor] >> lone & 1) << plane
    return turns if turns else NEVER


@inlined
def _longest_defense(endgame: Endgame, stance: int, lone: int, cursor: int) -> int:
    longest, moves = 0, endgame.lone[0]
    for move in range(CELLS):
        if moves.playable[cursor, move] & lone:
            longest = max(longest, _turns_to_win(endgame, stance, moves.target[lowest(lone), move], move))
    return longest


@compiled
def _list_stances(arena: Record, memory: TurnMemory, endgame: Endgame) -> bool:
    no_trails, steps, allowance = memory.tallies[0].no_trails, 0, _MOST_MOVES
    for high in range(64):
        for low in range(high):
            pair, together = 1 << high | 1 << low, arena.colors[low] == arena.colors[high]
            for cursor in range(CELLS):
                index = _stance(pair, cursor)
                if cursor and together:
                    # Only one row of the ICC moves them, and the cursor can walk to any cell of it.
                    endgame.stances[index] = endgame.stances[index - 1]
                    continue
                stance = endgame.stances[index]
                stance.squares, stance.hits, stance.first, stance.end = pair, pair, steps, steps
                if together:
                    moves = _walk_pair(arena, endgame, index)
                    allowance = allowance - moves if moves < _MOST_MOVES_OF_A_PAIR else 0
                else:
                    for ending in range(
                        list_endings(arena, memory, pair, 0, cursor, no_trails, CELLS, False)
                    ):
                        _add_step(endgame, index, memory.endings[ending].own, memory.endings[ending].move)
                steps = stance.end
                if allowance <= 0 or steps + STANCES > len(endgame.steps):
                    return False
    return True


@compiled
def _walk_pair(arena: Record, endgame: Endgame, index: int) -> int:
    """Follow every walk of two pieces on one color, depth first, and return how many moves that took."""
    stance, walk, trails = endgame.stances[index], endgame.walk, endgame.lone[0].trails
    walk[0].pair, walk[0].low_trail, walk[0].high_trail, walk[0].color = stance.squares, 0, 0, 0
    depth = moves = 0
    while depth >= 0 and moves < _MOST_MOVES_OF_A_PAIR:
        here = walk[depth]
        if here.color == 5:
            depth -= 1
            continue
        low, high = lowest(here.pair), lowest(without_lowest(here.pair))
        trails[low], trails[high] = here.low_trail, here.high_trail
        move = 5 * arena.colors[low] + here.color
        here.color += 1
        after, landed, ends_turn = play_move(arena, trails, here.pair, 0, move, False)
        if ends_turn:
            _add_step(endgame, index, after, move)
        elif landed:
            stance.hits |= after
            moves += 1
            depth += 1
            onward = walk[depth]
            onward.pair, onward.color = after, 0
            onward.low_trail, onward.high_trail = trails[lowest(after)], trails[lowest(without_lowest(after))]
    return moves


@inlined
def _add_step(endgame: Endgame, index: int, after: int, move: int) -> None:
    if count(after) == 2:  # a sacrifice draws
        stance, reached = endgame.stances[index], _stance(after, move)
        stance.hits |= after
        if endgame.reached_from[reached] != index:
            endgame.reached_from[reached] = index
            endgame.steps[stance.end] = reached
            stance.end += 1


@compiled
def _list_lone_moves(arena: Record, memory: TurnMemory, lone: Record) -> None:
    no_trails = memory.tallies[0].no_trails
    for square in range(64):
        for cursor in range(CELLS):
            for index in range(list_endings(arena, memory, 1 << square, 0, cursor, no_trails, CELLS, False)):
                target, move = lowest(memory.endings[index].own), memory.endings[index].move
                lone.playable[cursor, move] |= 1 << square
                lone.target[square, move] = target
                for way in range(8):
                    if target - square == _OFFSETS[way]:
                        lone.heading[move, way] |= 1 << square


@compiled
def _find_wins(endgame: Endgame, turns: int) -> bool:
    """Mark the positions that the pair wins in just so many turns. False if there are none."""
    won, any_new, listed = endgame.lone[0].won, False, -1
    for index in range(STANCES):
        stance = endgame.stances[index]
        if stance.first != listed or stance.first == stance.end:  # else it shares the previous one's steps
            listed = stance.first if stance.end > stance.first else -1
            for cursor in range(CELLS):
                won[cursor] = stance.hits
            for place in range(stance.first, stance.end):
                trapped = endgame.trapped[endgame.steps[place]]
                for cursor in range(CELLS):
                    won[cursor] |= trapped[cursor]
        stance.changed = False
        for cursor in range(CELLS):
            new = won[cursor] & ~stance.squares & ~endgame.won[index, cursor]
            if new:
                stance.changed = any_new = True
                endgame.won[index, cursor] |= new
                for plane in range(_PLANES):
                    if turns >> plane & 1:
                        endgame.planes[plane, index, cursor] |= new
    return any_new


@compiled
def _find_traps(endgame: Endgame, stance: int) -> None:
    """The squares from which every move of the lone piece leads to a position that the pair has won."""
    lone = endgame.lone[0]
    for move in range(CELLS):
        safe, escapes = ~endgame.won[stance, move], 0
        for way in range(4):
            escapes |= lone.heading[move, way] & shifted_right(safe, _OFFSETS[way])
            escapes |= lone.heading[move, way + 4] & safe << _OFFSETS[way]
        lone.escapes[move] = escapes
    for cursor in range(CELLS):
        escapes = 0
        for move in range(CELLS):
            escapes |= lone.playable[cursor, move] & lone.escapes[move]
        endgame.trapped[stance, cursor] = ~escapes
