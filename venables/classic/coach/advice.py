"""Hints and threats. They look as far as the review does, so the three always agree."""

from collections.abc import Sequence
from typing import NamedTuple

from venables.classic.coach.exchanges import Exchange, best_exchange, captures, weigh
from venables.classic.coach.sight import SHIFT, Reach, Sight
from venables.classic.engine.game import Game, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import CountedLine, Lines
from venables.classic.engine.position import Position, turn_start
from venables.classic.engine.result import TURN_GOES_ON, MoveResult, shifts_of
from venables.classic.engine.rules import Rules
from venables.common.words import spelled

# For a turn that cannot be ended within sight.
_FURTHER_LINES = 5_000
# More moves than a plan has, unless it uses a long turn limit up.
_LONGEST_PLAN = 30


class Hint(NamedTuple):
    """The plan for the turn, its `moves` that are still to be made, and how far those go.

    `is_too_late` says that the moves of this turn so far have cost something, which Undo would mend.
    """

    plan: Exchange
    moves: tuple[Move, ...]
    distance: Reach
    is_too_late: bool

    @property
    def prospect(self) -> str:
        """What there is to find, without the way to it."""
        plan, taken = self.plan, len(self.plan.line.effect.captured)
        distance = self.distance if self.distance.number else "only a walk"
        if plan.at_once.end == "loss":
            return "Every turn in sight loses the game."
        if plan.at_once.end:
            return f"A {plan.at_once.end} is {distance} away."
        if taken:
            what = "A capture" if taken == 1 else f"A capture of {spelled(taken, 'piece')}"
            return f"{what} is {distance} away{', though it costs something' if plan.reply else ''}."
        if plan.reply:
            return f"Every turn in sight loses something. The least costly takes {distance}."
        quiet = "safe" if plan.is_safe else "sound"
        return f"Nothing in sight is worth taking. A {quiet} turn takes {distance}."


def hint(game: Game, sight: Sight) -> Hint | None:
    """The best way to end the turn. None if no end can be found, as when the game is over.

    It keeps to the earliest plan that the moves so far have followed, though it could now see further.
    """
    is_under_way = bool(game.history) and not game.history[-1].ends_turn
    turn = split_turns(game.history)[-1] if is_under_way else ()
    for first in range(max(len(turn) - _LONGEST_PLAN, 0), len(turn) + 1):
        made = turn[first:]
        plan = _plan(made[0].before if made else game.position, game.rules, sight)
        if plan and plan.line.moves[: len(made)] == tuple(result.move for result in made):
            at_start = best_exchange(turn[0].before, game.rules, sight) if turn else None
            return _rest_of(plan, made, sight, at_start is not None and at_start.value > plan.value)
    return None


def _rest_of(plan: Exchange, made: Sequence[MoveResult], sight: Sight, is_too_late: bool) -> Hint:
    moves, unit = plan.line.moves[len(made) :], sight.turn.unit
    shifts = plan.line.shifts - len(shifts_of(made))
    return Hint(plan, moves, Reach(shifts if unit == SHIFT else len(moves), unit), is_too_late)


def _plan(position: Position, rules: Rules, sight: Sight) -> Exchange | None:
    """The best in sight. If there is none that keeps the game alive, the shortest line that does."""
    best = best_exchange(position, rules, sight)
    if best and best.at_once.end != "loss":
        return best
    shunned, further = (*TURN_GOES_ON, "loss"), Lines(position, rules, _FURTHER_LINES).counted()
    lines = (line for line in further if line.effect.reason not in shunned)
    return next((weigh(position, line, rules, sight) for line in lines), best)


def passed(position: Position) -> Position:
    """The position as it would be if the turn passed now."""
    return turn_start(position.board, position.pieces, position.cursors, position.to_move.other)


def threats(position: Position, rules: Rules, reach: Reach) -> dict[str, CountedLine]:
    """The mover's pieces that the opponent could take if the turn passed now, each with the shortest line."""
    shortest: dict[str, CountedLine] = {}
    for line in captures(passed(position), rules, reach):
        for square in line.effect.captured:
            shortest.setdefault(square, line)
    return shortest
