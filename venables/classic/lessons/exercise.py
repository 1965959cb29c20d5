"""Exercises: a position and a goal. The engine grades them, so any line that meets the goal counts."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.result import TURN_GOES_ON, MoveResult, Reason
from venables.classic.engine.search import TurnSearch
from venables.classic.lessons import reasons
from venables.common.words import counted, listed, spelled

GOALS = ("capture", "win", "draw", "reach", "predict")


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
    """The board shows what the reason speaks of: the opponent's capture `reply`, and the `squares`."""

    state: Literal["open", "solved", "failed"]
    reason: str = ""
    reply: tuple[Move, ...] = ()
    squares: tuple[str, ...] = ()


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
    # Whether the opponent's reply counts, so that its cursor is part of the problem.
    is_defended: ClassVar[bool] = False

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
        sacrificed = [square for result in tried for square in result.sacrificed]
        if goal.is_met(last.move, last.reason, len(last.captured), len(sacrificed)):
            praise = (
                "That is par: there is no shorter way." if len(tried) == self.par else f"Par is {self.par}."
            )
            return Verdict("solved", f"Solved in {counted(len(tried), 'move')}. {praise}")
        if goal.keep_all and sacrificed:
            return failed(
                f"That sacrifices {listed(sacrificed)}, and the goal is to keep every piece.", sacrificed
            )
        if last.ends_turn:
            return self._turn_lost(last)
        if goal.within and len(tried) >= goal.within:
            return self._out_of_moves(last, goal.within)
        return Verdict("open")

    def _turn_lost(self, last: MoveResult) -> Verdict:
        goal, landed = self.goal, [step.target for step in last.steps]
        own, enemies = last.after.pieces.of(last.side), last.after.pieces.of(last.side.other)
        if last.reason in ("draw", "loss"):
            return failed(f"{reasons.why_drawn_or_lost(last)} That was not the goal.", (*own, *enemies))
        if last.reason == "win":
            deed = "takes the enemy below the minimum team" if enemies else "takes the last enemy"
            return failed(f"That {deed} and wins the game, which was not the goal.", last.captured)
        ended = reasons.why_turn_ended(last)
        if goal.kind == "reach":
            lack = "The turn must go on after" if last.move == goal.cell else "The cursor has not reached"
            return failed(f"{ended} {lack} {goal.cell}.", last.captured or landed)
        if not last.captured:
            return failed(f"You have captured nothing. {ended}", landed)
        if goal.kind == "capture":
            return failed(f"{ended} The goal is {spelled(goal.captures, 'piece')} at once.", last.captured)
        if goal.kind == "win":
            return failed(f"{ended} Your opponent still has {listed(enemies)}.", enemies)
        fewest = self.game.rules.min_pieces
        drawn = "is one against one" if fewest == 1 else f"needs both sides below {fewest}"
        count = f"It is {len(own)} against {len(enemies)}, and a draw {drawn}."
        return failed(f"{ended} {count}", (*own, *enemies))

    def _out_of_moves(self, last: MoveResult, allowed: int) -> Verdict:
        used = f"You have used your {spelled(allowed, 'move')}."
        if self.goal.kind == "reach":
            return failed(f"{used} The cursor is on {last.move}, and not on {self.goal.cell}.", ())
        landed = [step.target for step in last.steps]
        return failed(f"{reasons.why_no_capture(last)} {used}", landed or reasons.on_from_color(last))

    def grade_prediction(self, movers: Collection[str], ends_turn: bool) -> Verdict:
        """A wrong one has a line for each fault, and speaks of the position before the move."""
        result = self.game.preview(self.solution[0])
        misjudged = sorted({step.origin for step in result.steps} ^ set(movers))
        faults = reasons.why_pieces_move_or_stay(result, misjudged)
        if ends_turn != result.ends_turn:
            faults.append(reasons.why_turn_ends_or_not(result))
        return failed("\n".join(faults), misjudged) if faults else Verdict("solved", "Just as you predicted.")


def failed(reason: str, squares: Iterable[str]) -> Verdict:
    return Verdict("failed", reason, squares=tuple(squares))
