"""An exercise that the coach grades: any whole turn that it does not mark is right."""

from collections.abc import Sequence
from dataclasses import dataclass

from venables.classic.coach.advice import hint
from venables.classic.coach.comments import SlipKind
from venables.classic.coach.exchanges import Exchange, count_after, weigh
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import SHIFT, Sight
from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import Lines
from venables.classic.engine.result import TURN_GOES_ON, MoveResult
from venables.classic.lessons.exercise import Exercise, Goal, Verdict
from venables.common.judgement import Judgement
from venables.common.words import counted, listed
from venables.errors import VenablesError

SOUND = "sound"
_PROOF_LINES = 200_000


@dataclass(frozen=True, kw_only=True)
class SoundTurn(Goal):
    task: str

    def __str__(self) -> str:
        return self.task


@dataclass(frozen=True)
class CoachedTurn(Exercise):
    """Its `solution` is the coach's best line. The pieces `at_stake` are framed as it begins."""

    sight: Sight
    at_stake: tuple[str, ...] = ()
    is_defended = True

    def grade(self, tried: Sequence[MoveResult]) -> Verdict:
        if not tried or not tried[-1].ends_turn:
            return Verdict("open", squares=() if tried else self.at_stake)
        judgement = judge(tried, self.game.rules, self.sight, "your opponent")
        if judgement.is_marked:
            return self._marked(tried, judgement)
        praise = "That is par." if len(tried) <= self.par else f"Par is {self.par}."
        return Verdict("solved", f"Solved in {counted(len(tried), 'move')}. {praise} {judgement.comment}")

    def _marked(self, tried: Sequence[MoveResult], judgement: Judgement) -> Verdict:
        reason, squares = judgement.fault, tuple(square for result in tried for square in result.sacrificed)
        if judgement.reason in (SlipKind.MISSED_WIN, SlipKind.MISSED_DRAW, SlipKind.MISSED_CAPTURE):
            better = replayed(self.game.copy(), judgement.better).history[-1]
            squares = tuple(square for square in better.captured if square not in tried[-1].captured)
            reason += f" Look at {listed(squares)}." if squares else ""
        return Verdict("failed", reason, judgement.reply, squares)


def coached_turn(game: Game, sight: Sight, task: str) -> CoachedTurn:
    """`game` stands where the learner takes over, and `task` is the goal in words."""
    best = hint(Game(game.position, rules=game.rules), sight)
    if best is None:
        raise VenablesError("There is no turn to play in this position.")
    solution = _fewest_moves(game, sight, best.plan) if sight.turn.unit == SHIFT else best.moves
    return CoachedTurn(game, SoundTurn(SOUND, task=task), solution, sight)


def _fewest_moves(game: Game, sight: Sight, plan: Exchange) -> tuple[Move, ...]:
    """Par counts moves, and a turn that does as well as the plan may have more shifts, or allow a trade."""
    position, rules = game.position, game.rules
    for line in Lines(position, rules, _PROOF_LINES, len(plan.line.moves) - 1).counted():
        ends = line.effect.reason not in TURN_GOES_ON
        may_do = ends and count_after(position, line, rules).value >= plan.value
        if may_do and weigh(position, line, rules, sight, to_beat=plan.value - 1).value >= plan.value:
            return line.moves
    return plan.line.moves
