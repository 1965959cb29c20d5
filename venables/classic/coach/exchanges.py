"""What a turn comes to once the opponent has replied and the mover has taken back.

This is a minimax search of three turns with alpha-beta cutoffs. The second and the third turn try only
captures, and either side may decline to make one, as in a quiescence search.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from venables.classic.coach.sight import Sight
from venables.classic.engine.board import coordinates
from venables.classic.engine.game_end import game_end
from venables.classic.engine.lines import Line, Lines
from venables.classic.engine.position import Position, squares_of, turn_start
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.rules import Rules

_WIN = 100  # in pieces
# More lines than the longest sight can hold, so only the depth ends a search.
_ALL_LINES = 4**9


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
        return {"win": _WIN, "loss": -_WIN, "draw": 0}.get(self.end or "", self.lead)


class Exchange(NamedTuple):
    """A way to end the turn, and the pieces left `at_once` and `in_the_end`.

    reply, recapture: the opponent's best capture and the answer to it, if that costs the mover something.
    is_safe: whether the opponent has no capture in sight at all, not even one that can be answered.
    """

    line: Line
    at_once: Count
    in_the_end: Count
    reply: Line | None = None
    recapture: Line | None = None
    is_safe: bool = True

    @property
    def value(self) -> int:
        return self.in_the_end.value


def captures(position: Position, rules: Rules, moves: int) -> Iterator[Line]:
    """The lines of up to so many moves that capture, shortest first."""
    return (line for line in Lines(position, rules, _ALL_LINES, moves) if line.effect.captured)


def position_after(position: Position, line: Line) -> Position:
    """For a line that ends the turn."""
    side, effect = position.to_move, line.effect
    enemies = tuple(square for square in position.pieces.of(side.other) if square not in effect.captured)
    pieces = position.pieces.having(side, squares_of(effect.trails)).having(side.other, enemies)
    return turn_start(position.board, pieces, position.cursors.having(side, line.moves[-1]), side.other)


def count_after(position: Position, line: Line, rules: Rules) -> Count:
    enemies = position.pieces.of(position.to_move.other)
    return Count(len(line.effect.trails), len(enemies) - len(line.effect.captured), rules.min_pieces)


def weigh(position: Position, line: Line, rules: Rules, sight: Sight, to_beat: float = -inf) -> Exchange:
    """The exchange that this line begins. The search stops once it is no better than `to_beat`."""
    at_once, after = count_after(position, line, rules), position_after(position, line)
    worst = Exchange(line, at_once, at_once)
    for reply in captures(after, rules, sight.reply):
        worst = worst._replace(is_safe=False)
        count, recapture = _taking_back(after, reply, rules, sight, enough=worst.value)
        if count.value < worst.value:
            worst = Exchange(line, at_once, count, reply, recapture, is_safe=False)
            if worst.value <= to_beat:
                break
    return worst


def _taking_back(
    position: Position, reply: Line, rules: Rules, sight: Sight, enough: int
) -> tuple[Count, Line | None]:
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


def endings(position: Position, rules: Rules, moves: int) -> list[Line]:
    """The ways to end the turn in up to so many moves, the most promising first."""
    enemies = list(map(coordinates, position.pieces.of(position.to_move.other)))

    @lru_cache
    def distance(square: str) -> int:
        file, rank = coordinates(square)
        return min(abs(file - other_file) + abs(rank - other_rank) for other_file, other_rank in enemies)

    def order(line: Line) -> tuple[int, int, int]:
        # Among equals, advice that never closed in on the enemy would never end a game.
        farness = sum(map(distance, squares_of(line.effect.trails)))
        return -count_after(position, line, rules).value, len(line.moves), farness

    lines = Lines(position, rules, _ALL_LINES, moves)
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
        if is_equal and not any(captures(position_after(position, line), rules, sight.reply)):
            return Exchange(line, count, count)
    return best
