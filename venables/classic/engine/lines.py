"""A bounded, breadth-first search of one turn."""

from collections import deque
from collections.abc import Callable, Iterator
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


class CountedLine(NamedTuple):
    """A line, and how many of its moves are shifts, which move a piece."""

    moves: tuple[Move, ...]
    effect: Effect
    shifts: int


# Whether to go on from these trails, after so many moves and so many shifts.
Pruning = Callable[[tuple[Trail, ...], int, int], bool]


class Lines:
    """Yields a shortest line to each state that the turn can reach, shorter lines first.

    It stops after `nodes` lines, and then sets `cut_off`. `depth` limits a line's moves, and `shifts` its
    shifts. A limit on shifts leaves the walks free, so it counts every way to use a turn limit up.
    """

    def __init__(
        self,
        position: Position,
        rules: Rules,
        nodes: int,
        depth: int | None = None,
        shifts: int | None = None,
    ) -> None:
        self._position, self._rules = position, rules
        self._nodes, self._depth, self._shifts = nodes, depth, shifts
        self.cut_off = False

    def __iter__(self) -> Iterator[Line]:
        return (Line(moves, effect) for moves, effect, _ in self.counted())

    def counted(self, may_capture: Pruning | None = None) -> Iterator[CountedLine]:
        """With `may_capture`, only the lines that capture are sure to be among them."""
        position, rules, most_shifts = self._position, self._rules, self._shifts
        if outcome_of(position, rules) or (may_capture and not may_capture(position.trails, 0, 0)):
            return
        enemies = frozenset(position.pieces.of(position.to_move.other))
        board, moves_from = position.board, cursor_moves(rules)
        allowance, turn, left = self._nodes, position.turn, moves_left(position.turn, rules)
        stalls = left and not may_capture and (most_shifts or left <= STALLING_SIGHT)
        # A transposition table: what a cell does depends on the trails, not on the way the cursor came.
        tried: dict[tuple[tuple[Trail, ...], int], set[Move]] = {}
        queue: deque[tuple[tuple[Move, ...], tuple[Trail, ...], int]] = deque([((), position.trails, 0)])
        while queue:
            moves, trails, shifts = queue.popleft()
            if len(moves) == self._depth:
                return
            if left and position.turn.moves + len(moves) > turn.moves:
                turn = after_a_move(turn)
                if stalls:
                    tried.clear()
            cells = tried.setdefault((trails, shifts if most_shifts else 0), set())
            for move in moves_from[moves[-1] if moves else position.cursor]:
                if move in cells:
                    continue
                if not allowance:
                    self.cut_off = True
                    return
                allowance -= 1
                cells.add(move)
                effect = effect_of(move, trails, enemies, board, rules, turn)
                if effect.steps and shifts == most_shifts:
                    continue
                line = CountedLine((*moves, move), effect, shifts + 1 if effect.steps else shifts)
                yield line
                if effect.reason not in TURN_GOES_ON or (line.shifts == most_shifts and not stalls):
                    continue
                if not (may_capture and effect.steps) or may_capture(
                    effect.trails, len(line.moves), line.shifts
                ):
                    queue.append((line.moves, effect.trails, line.shifts))
