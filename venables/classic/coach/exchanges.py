"""What a turn comes to once the opponent has replied and the mover has taken back.

This is a minimax search of three turns with alpha-beta cutoffs. The second and the third turn try only
captures, and either side may decline to make one, as in a quiescence search.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from venables.classic.coach.sight import SHIFT, Reach, Sight
from venables.classic.engine.board import SQUARES, coordinates
from venables.classic.engine.game_end import game_end
from venables.classic.engine.lines import CountedLine, Lines
from venables.classic.engine.position import Position, Trail, squares_of, turn_start
from venables.classic.engine.result import TURN_GOES_ON, MoveResult, shifts_of
from venables.classic.engine.rulebook import Effect
from venables.classic.engine.rules import Rules

_WIN = 100  # in pieces
# More lines than the longest sight can hold, so only the sight ends a search.
ALL_LINES = 10**9


class Count(NamedTuple):
    """The pieces of the side whose turn is weighed, and of its opponent."""

    own: int
    enemies: int
    min_pieces: int = 1

    @property
    def end(self) -> str | None:
        return game_end(*self)

    @property
    def lead(self) -> int:
        return self.own - self.enemies

    @property
    def value(self) -> int:
        """The lead, unless the game is won or lost. A draw is worth as much as level teams."""
        end = self.end
        return {"win": _WIN, "loss": -_WIN, "draw": 0}[end] if end else self.own - self.enemies


class Exchange(NamedTuple):
    """A way to end the turn, and the pieces left `at_once` and `in_the_end`.

    reply, recapture: the opponent's best capture and the answer to it, if that costs the mover something.
    is_safe: whether the opponent has no capture in sight at all, not even one that can be answered.
    """

    line: CountedLine
    at_once: Count
    in_the_end: Count
    reply: CountedLine | None = None
    recapture: CountedLine | None = None
    is_safe: bool = True

    @property
    def value(self) -> int:
        return self.in_the_end.value


def _search(position: Position, rules: Rules, reach: Reach) -> Lines:
    if reach.unit == SHIFT:
        return Lines(position, rules, ALL_LINES, shifts=reach.number)
    return Lines(position, rules, ALL_LINES, depth=reach.number)


@cache
def _steps_from(square: str, diagonals: bool) -> dict[str, int]:
    """How many steps a piece needs to each square."""
    file, rank = coordinates(square)
    combine = max if diagonals else sum
    return {
        other: combine((abs(file - coordinates(other)[0]), abs(rank - coordinates(other)[1])))
        for other in SQUARES
    }


@lru_cache(maxsize=4096)
def _steps_to_nearest(square: str, enemies: tuple[str, ...]) -> int:
    return min(map(_steps_from(square, False).__getitem__, enemies))


@cache
def _squares_within(square: str, steps: int, diagonals: bool) -> frozenset[str]:
    return frozenset(other for other, needed in _steps_from(square, diagonals).items() if needed <= steps)


@lru_cache(maxsize=512)
def _squares_near(enemies: tuple[str, ...], steps: int, diagonals: bool) -> frozenset[str]:
    return frozenset[str]().union(*(_squares_within(enemy, steps, diagonals) for enemy in enemies))


@lru_cache(maxsize=2048)
def captures(position: Position, rules: Rules, reach: Reach) -> tuple[CountedLine, ...]:
    """The lines within reach that capture, shortest first."""
    enemies = position.pieces.of(position.to_move.other)

    def may_capture(trails: tuple[Trail, ...], moves: int, shifts: int) -> bool:
        steps_left = reach.number - (shifts if reach.unit == SHIFT else moves)
        return not _squares_near(enemies, steps_left, rules.diagonals).isdisjoint(squares_of(trails))

    lines = _search(position, rules, reach).counted(may_capture)
    return tuple(sorted(lines, key=reach.length_of))


def line_of(turn: Sequence[MoveResult]) -> CountedLine:
    """For moves that end the turn."""
    last = turn[-1]
    trails = tuple(zip(last.after.pieces.of(last.side)))
    effect = Effect(last.steps, last.captured, last.sacrificed, last.blocked, last.reason, trails)
    return CountedLine(tuple(move.move for move in turn), effect, len(shifts_of(turn)))


def position_after(position: Position, line: CountedLine) -> Position:
    """For a line that ends the turn."""
    side, effect = position.to_move, line.effect
    enemies = tuple(square for square in position.pieces.of(side.other) if square not in effect.captured)
    pieces = position.pieces.having(side, squares_of(effect.trails)).having(side.other, enemies)
    return turn_start(position.board, pieces, position.cursors.having(side, line.moves[-1]), side.other)


def count_after(position: Position, line: CountedLine, rules: Rules) -> Count:
    enemies = position.pieces.of(position.to_move.other)
    return Count(len(line.effect.trails), len(enemies) - len(line.effect.captured), rules.min_pieces)


def weigh(
    position: Position, line: CountedLine, rules: Rules, sight: Sight, to_beat: float = -inf
) -> Exchange:
    """The exchange that this line begins. The search stops once it is no better than `to_beat`."""
    at_once, after = count_after(position, line, rules), position_after(position, line)
    worst = Exchange(line, at_once, at_once)
    for reply in captures(after, rules, sight.reply):
        worst = worst._replace(is_safe=False)
        count, recapture = taking_back(after, reply, rules, sight, enough=worst.value)
        if count.value < worst.value:
            worst = Exchange(line, at_once, count, reply, recapture, is_safe=False)
            if worst.value <= to_beat:
                break
    return worst


def taking_back(
    position: Position, reply: CountedLine, rules: Rules, sight: Sight, enough: float = inf
) -> tuple[Count, CountedLine | None]:
    """The best that can be had after the opponent's `reply`, or else something that is worth `enough`."""
    enemies, own, min_pieces = count_after(position, reply, rules)
    best, recapture = Count(own, enemies, min_pieces), None
    after = position_after(position, reply)
    for line in captures(after, rules, sight.recapture) if best.value < enough else ():
        if (count := count_after(after, line, rules)).value > best.value:
            best, recapture = count, line
            if best.value >= enough:
                break
    return best, recapture


def endings(position: Position, rules: Rules, reach: Reach) -> list[CountedLine]:
    """The ways within reach to end the turn, the most promising first."""
    enemies = position.pieces.of(position.to_move.other)

    def order(line: CountedLine) -> tuple[int, int, int]:
        # Among equals, advice that never closed in on the enemy would never end a game.
        farness = sum(_steps_to_nearest(square, enemies) for square in squares_of(line.effect.trails))
        return -count_after(position, line, rules).value, len(line.moves), farness

    lines = _search(position, rules, reach).counted()
    return sorted((line for line in lines if line.effect.reason not in TURN_GOES_ON), key=order)


@lru_cache(maxsize=512)
def best_exchange(position: Position, rules: Rules, sight: Sight) -> Exchange | None:
    """The best way to end the turn, and of equal ones the shortest that is safe. None if none is in sight."""
    lines, best = endings(position, rules, sight.turn), None
    for line in lines:
        to_beat = best.value if best else -inf
        if count_after(position, line, rules).value <= to_beat:
            break  # a reply can only lower a value, and no later line starts higher
        if (exchange := weigh(position, line, rules, sight, to_beat)).value > to_beat:
            best = exchange
    if best is None or (best.is_safe and best.in_the_end.end != "draw"):
        return best
    # A line that can be seen to be safe is better advice than a trade, or a draw, of the same worth.
    for line in lines:
        count = count_after(position, line, rules)
        is_equal = count.value == best.value and not count.end
        if is_equal and not captures(position_after(position, line), rules, sight.reply):
            return Exchange(line, count, count)
    return best
