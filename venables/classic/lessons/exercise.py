"""Exercises: a position and a goal. The engine grades them, so any line that meets the goal counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from venables.classic.coach.exchanges import captures
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.result import TURN_GOES_ON, MoveResult, Reason
from venables.classic.engine.search import TurnSearch
from venables.common.words import counted, listed

GOALS = ("capture", "win", "draw", "reach", "predict")
_LONGEST_REPLY_TOLD = 4


@dataclass(frozen=True)
class Goal:
    """What to achieve in this turn. `cell` is the ICC cell to reach, or the move to predict."""

    kind: str
    cell: Move | None = None
    captures: int = 1
    within: int | None = None
    keep_all: bool = False

    def is_met(self, move: Move, reason: Reason, captured: int, sacrificed: int) -> bool:
        """By a line with this last move, which sacrificed so many pieces along the way."""
        if self.keep_all and sacrificed:
            return False
        match self.kind:
            case "capture":
                return captured >= self.captures
            case "reach":
                return move == self.cell and reason in TURN_GOES_ON
            case "predict":
                return move == self.cell
        return reason == self.kind

    def __str__(self) -> str:
        cell = f"{self.cell.words} ({self.cell})" if self.cell else ""
        if self.kind == "predict":
            return f"Which pieces will {cell} move, and will the turn end?"
        task = {
            "capture": "Capture a piece" if self.captures == 1 else f"Capture {self.captures} pieces at once",
            "win": "Win the game",
            "draw": "Draw the game",
            "reach": f"Bring the cursor to {cell} and still have the turn",
        }[self.kind]
        if self.within:
            task += " in one move" if self.within == 1 else f" within {self.within} moves"
        elif self.kind != "reach":
            task += " in this turn"
        return f"{task}, without a sacrifice." if self.keep_all else f"{task}."


class Verdict(NamedTuple):
    """`reply` is the opponent's capture, where the reason names one."""

    state: Literal["open", "solved", "failed"]
    reason: str = ""
    reply: tuple[Move, ...] = ()


def solve(game: Game, goal: Goal, nodes: int) -> tuple[tuple[Move, ...] | None, bool]:
    """A shortest line that meets the goal, or None; and whether the search saw all that it needed to."""
    team = len(game.position.trails)
    search = TurnSearch(game, nodes, 1 if goal.kind == "predict" else goal.within)
    for moves, effect in search:
        if goal.is_met(moves[-1], effect.reason, len(effect.captured), team - len(effect.trails)):
            return moves, True
    return None, not search.cut_off


@dataclass(frozen=True)
class Exercise:
    """`game` stands where the learner takes over; `solution` is a shortest one, so its length is par."""

    game: Game
    goal: Goal
    solution: tuple[Move, ...]

    @property
    def par(self) -> int:
        return len(self.solution)

    def moves_made(self, tried: Sequence[MoveResult]) -> int:
        return len(tried)

    def onward(self, tried: Sequence[MoveResult]) -> tuple[Move, ...]:
        """The rest of the solution's turn, if the learner has kept to it so far."""
        is_on_the_way = tuple(result.move for result in tried) == self.solution[: len(tried)]
        return self.solution[len(tried) :] if is_on_the_way else ()

    def reply(self, tried: Sequence[MoveResult]) -> tuple[Move, ...]:
        """What the computer plays now."""
        return ()

    def grade(self, tried: Sequence[MoveResult]) -> Verdict:
        if not tried:
            return Verdict("open")
        last, goal = tried[-1], self.goal
        sacrificed = sum(len(result.sacrificed) for result in tried)
        if goal.is_met(last.move, last.reason, len(last.captured), sacrificed):
            praise = (
                "That is par: there is no shorter way." if len(tried) == self.par else f"Par is {self.par}."
            )
            return Verdict("solved", f"Solved in {counted(len(tried), 'move')}. {praise}")
        if goal.keep_all and sacrificed:
            return Verdict("failed", "That cost you a piece, and the goal was to keep them all.")
        if last.ends_turn:
            return self._turn_lost(last)
        if goal.within and len(tried) >= goal.within:
            return Verdict("failed", f"You have used your {counted(goal.within, 'move')}.")
        return Verdict("open")

    def _turn_lost(self, last: MoveResult) -> Verdict:
        if last.reason in ("win", "draw"):
            return Verdict("failed", f"The game ended in a {last.reason}, which was not the goal.")
        if self.goal.kind == "capture" and last.captured:
            return Verdict(
                "failed", f"That took {len(last.captured)}, and the goal is {self.goal.captures} at once."
            )
        reason = "Your turn ended short of the goal."
        if reply := next(
            (line.moves for line in captures(last.after, self.game.rules, _LONGEST_REPLY_TOLD)), ()
        ):
            threat = f"The opponent can now capture with {' '.join(reply)}, numbered on the opponent's ICC."
            return Verdict("failed", f"{reason} {threat}", reply)
        return Verdict("failed", reason)

    def grade_prediction(self, movers: Collection[str], ends_turn: bool) -> Verdict:
        result = self.game.preview(self.solution[0])
        moved = [step.origin for step in result.steps]
        faults = []
        if missed := [square for square in moved if square not in movers]:
            faults.append(f"You missed {listed(missed)}.")
        if stayed := sorted(set(movers) - set(moved)):
            faults.append(f"{listed(stayed)} stayed put.")
        if ends_turn != result.ends_turn:
            faults.append(f"You expected the turn to {'end' if ends_turn else 'go on'}.")
        return Verdict("failed", " ".join(faults)) if faults else Verdict("solved", "Just as you predicted.")
