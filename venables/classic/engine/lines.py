"""A bounded, breadth-first search of one turn."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position, Trail
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.rulebook import (
    Effect,
    after_a_move,
    cursor_moves,
    effect_of,
    moves_left,
    outcome_of,
)
from venables.classic.engine.rules import Rules

# Under a turn limit, a state that is reached sooner has more moves left, so it stands in for every later
# arrival. That misses no capture, but it misses ways to use the moves up. With so few left, those count too.
STALLING_SIGHT = 8


class Line(NamedTuple):
    """Moves within one turn, and the effect of the last."""

    moves: tuple[Move, ...]
    effect: Effect


class Lines:
    """Yields a shortest line to each state that the turn can reach, shorter lines first.

    It stops after `nodes` lines, and then sets `cut_off`; `depth` limits a line's length.
    """

    def __init__(self, position: Position, rules: Rules, nodes: int, depth: int | None = None) -> None:
        self._position, self._rules, self._nodes, self._depth = position, rules, nodes, depth
        self.cut_off = False

    def __iter__(self) -> Iterator[Line]:
        position, rules = self._position, self._rules
        if outcome_of(position, rules):
            return
        enemies = frozenset(position.pieces.of(position.to_move.other))
        board, moves_from = position.board, cursor_moves(rules)
        # A transposition table: what a cell does depends on the trails, not on the way the cursor came.
        tried: dict[tuple[Trail, ...], set[Move]] = {}
        queue: deque[tuple[tuple[Move, ...], tuple[Trail, ...]]] = deque([((), position.trails)])
        allowance, turn, left = self._nodes, position.turn, moves_left(position.turn, rules)
        while queue:
            moves, trails = queue.popleft()
            if len(moves) == self._depth:
                return
            if left and position.turn.moves + len(moves) > turn.moves:
                turn = after_a_move(turn)
                if left <= STALLING_SIGHT:
                    tried.clear()
            cells = tried.setdefault(trails, set())
            for move in moves_from[moves[-1] if moves else position.cursor]:
                if move in cells:
                    continue
                if not allowance:
                    self.cut_off = True
                    return
                allowance -= 1
                cells.add(move)
                line = Line((*moves, move), effect_of(move, trails, enemies, board, rules, turn))
                yield line
                if line.effect.reason in TURN_GOES_ON:
                    queue.append((line.moves, line.effect.trails))
