"""A bounded, breadth-first search of one turn."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from venables.classic.engine.board import Targets
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position, Trail
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.rulebook import (
    Effect,
    after_a_move,
    cursor_moves,
    effect_of,
    is_quiet_shift,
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
        """With `may_capture`, it yields only the lines that capture."""
        position, rules, most_shifts = self._position, self._rules, self._shifts
        if outcome_of(position, rules) or (may_capture and not may_capture(position.trails, 0, 0)):
            return
        enemies = frozenset(position.pieces.of(position.to_move.other))
        board, moves_from = position.board, cursor_moves(rules)
        targets = board.targets(rules.diagonals)
        allowance, turn, left = self._nodes, position.turn, moves_left(position.turn, rules)
        stalls = left and not may_capture and (most_shifts or left <= STALLING_SIGHT)
        start = _Formation(position.trails, targets)
        # A transposition table: what a cell does depends on the trails, not on the way the cursor came.
        formations = {(position.trails, 0): start}
        queue: deque[tuple[tuple[Move, ...], _Formation, int]] = deque([((), start, 0)])
        while queue:
            moves, formation, shifts = queue.popleft()
            if len(moves) == self._depth:
                return
            if left and position.turn.moves + len(moves) > turn.moves:
                turn = after_a_move(turn)
                for known in formations.values():
                    known.idle = None  # the next step may be the last that the limit allows
                    if stalls:
                        known.tried.clear()
            for move in moves_from[moves[-1] if moves else position.cursor]:
                if move in formation.tried:
                    continue
                if not allowance:
                    self.cut_off = True
                    return
                allowance -= 1
                formation.tried.add(move)
                if move in formation.live:
                    is_last = shifts + 1 == most_shifts or len(moves) + 1 == self._depth
                    if may_capture and is_quiet_shift(
                        move, formation.trails, enemies, targets, rules, or_several=is_last
                    ):
                        continue
                    effect = effect_of(move, formation.trails, enemies, board, rules, turn)
                else:
                    effect = formation.idle or effect_of(move, formation.trails, enemies, board, rules, turn)
                    formation.idle = effect
                if effect.steps and shifts == most_shifts:
                    continue
                line, made = (*moves, move), shifts + 1 if effect.steps else shifts
                if effect.captured or not may_capture:
                    yield CountedLine(line, effect, made)
                if effect.reason not in TURN_GOES_ON or (made == most_shifts and not stalls):
                    continue
                if not effect.steps:
                    queue.append((line, formation, made))
                elif not may_capture or may_capture(effect.trails, len(line), made):
                    key = effect.trails, made if most_shifts else 0
                    if key not in formations:
                        formations[key] = _Formation(effect.trails, targets)
                    queue.append((line, formations[key], made))


class _Formation:
    """Where the pieces stand within a turn. All the cells that are not `live` have the one `idle` effect."""

    __slots__ = ("idle", "live", "trails", "tried")

    def __init__(self, trails: tuple[Trail, ...], targets: Targets) -> None:
        self.trails = trails
        self.tried: set[Move] = set()
        self.live = {move for trail in trails for move in targets[trail[-1]]}
        self.idle: Effect | None = None
