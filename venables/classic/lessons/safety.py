"""An exercise in defense. It accepts only a turn that survives a search of the reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from venables.classic.coach.comments import way_of
from venables.classic.coach.exchanges import captures, position_after
from venables.classic.coach.sight import SHIFT, Reach
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import Lines
from venables.classic.engine.position import Position
from venables.classic.engine.result import TURN_GOES_ON, MoveResult, shifts_of
from venables.classic.engine.rulebook import played_out
from venables.classic.engine.rules import Rules
from venables.classic.lessons.exercise import Exercise, Goal, Verdict, failed
from venables.common.words import counted, listed, spelled

SAFE = "safe"
_REPLY_LINES, _OWN_LINES = 20_000, 3_000


@dataclass(frozen=True)
class SafeTurn(Goal):
    """`shifts` limits the reply, where a search of all of it would take too long."""

    shifts: int | None = None

    @property
    def replies(self) -> str:
        return (
            f"no reply of up to {spelled(self.shifts, 'shift')}" if self.shifts else "no reply of any length"
        )

    def __str__(self) -> str:
        deed = f"Capture {spelled(self.captures, 'piece')}" if self.captures else "End your turn"
        return f"{deed} without a sacrifice, so that {self.replies} can take a piece."


@lru_cache(maxsize=256)
def capturing_reply(position: Position, rules: Rules, shifts: int | None = None) -> tuple[Move, ...] | None:
    """A short one, or no moves if there is none. None if there are too many lines to tell."""
    if (found := captures(position, rules, Reach(shifts or 2, SHIFT))) or shifts:
        return found[0].moves if found else ()
    search = Lines(position, rules, _REPLY_LINES)
    shortest = next(search.counted(lambda *_: True), None)
    return shortest.moves if shortest else None if search.cut_off else ()


@dataclass(frozen=True)
class Defense(Exercise):
    goal: SafeTurn
    is_defended = True

    def grade(self, tried: Sequence[MoveResult]) -> Verdict:
        if sacrificed := [square for result in tried for square in result.sacrificed]:
            return failed(
                f"That sacrifices {listed(sacrificed)}, and the goal is to keep every piece.", sacrificed
            )
        if not tried or not tried[-1].ends_turn:
            return Verdict("open")
        last, rules = tried[-1], self.game.rules
        if len(last.captured) < self.goal.captures:
            return (
                self._turn_lost(last)
                if not last.captured
                else failed("There was more to take.", last.captured)
            )
        reply = capturing_reply(last.after, rules, self.goal.shifts)
        if reply is None:
            return failed(
                "Your opponent now has too many ways to search. Find a turn that is plainly safe.", ()
            )
        if reply:
            turn = played_out(last.after, reply, rules)
            shifts = spelled(len(shifts_of(turn)), "shift")
            told = (
                f"Your opponent takes {listed(turn[-1].captured)} in {shifts}. {way_of(turn, rules, 'Their')}"
            )
            return Verdict("failed", told.strip(), reply)
        praise = "That is par." if len(tried) <= self.par else f"Par is {self.par}."
        return Verdict(
            "solved", f"Solved in {counted(len(tried), 'move')}: {self.goal.replies} captures. {praise}"
        )


def defense(game: Game, captures: int = 0, shifts: int | None = None) -> Defense | None:
    """With a shortest solution, if the search finds one."""
    position, rules = game.position, game.rules
    for line in Lines(position, rules, _OWN_LINES).counted():
        effect = line.effect
        is_whole = len(effect.trails) == len(position.trails) and len(effect.captured) >= captures
        if (
            effect.reason not in TURN_GOES_ON
            and is_whole
            and capturing_reply(position_after(position, line), rules, shifts) == ()
        ):
            return Defense(game, SafeTurn(SAFE, captures=captures, shifts=shifts), line.moves)
    return None
