"""An exercise that the coach grades: any whole turn that it does not mark is right."""

from collections.abc import Sequence
from dataclasses import dataclass

from venables.classic.coach.advice import hint
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import Sight
from venables.classic.engine.game import Game
from venables.classic.engine.result import MoveResult
from venables.classic.lessons.exercise import Exercise, Goal, Verdict
from venables.common.words import counted
from venables.errors import VenablesError


@dataclass(frozen=True, kw_only=True)
class SoundTurn(Goal):
    task: str

    def __str__(self) -> str:
        return self.task


@dataclass(frozen=True)
class CoachedTurn(Exercise):
    """Its `solution` is the coach's best line."""

    sight: Sight

    def grade(self, tried: Sequence[MoveResult]) -> Verdict:
        if not tried or not tried[-1].ends_turn:
            return Verdict("open")
        judgement = judge(tried, self.game.rules, self.sight, "your opponent")
        if judgement.is_marked:
            return Verdict("failed", judgement.fault, judgement.reply)
        praise = "That is par." if len(tried) <= self.par else f"Par is {self.par}."
        return Verdict("solved", f"Solved in {counted(len(tried), 'move')}. {praise}")


def coached_turn(game: Game, sight: Sight, task: str) -> Exercise:
    """`game` stands where the learner takes over, and `task` is the goal in words."""
    best = hint(game, sight)
    if best is None:
        raise VenablesError("There is no turn to play in this position.")
    return CoachedTurn(game, SoundTurn("sound turn", task=task), best.exchange.line.moves, sight)
