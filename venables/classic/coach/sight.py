"""How far the coach looks: so many shifts, with the walks between them free, or else so many moves."""

from typing import NamedTuple

from venables.classic.engine.lines import CountedLine
from venables.common import checks
from venables.common.words import spelled

SHIFT, MOVE = "shift", "move"
SHIFTS, USUAL_SHIFTS = range(1, 5), 2
MOVES = range(3, 9)


class Reach(NamedTuple):
    """How long a line may be."""

    number: int
    unit: str

    def length_of(self, line: CountedLine) -> "Reach":
        return Reach(line.shifts if self.unit == SHIFT else len(line.moves), self.unit)

    def nearer(self) -> "Reach":
        return Reach(max(self.number - 1, 1), self.unit)

    def __str__(self) -> str:
        return spelled(self.number, self.unit)


class Sight(NamedTuple):
    """For the turn itself, for the opponent's reply, and for taking back after that."""

    turn: Reach
    reply: Reach
    recapture: Reach

    def __str__(self) -> str:
        replies = "" if self.reply == self.turn else f", and replies of {self.reply}"
        return f"The coach sees {self.turn}{replies}."


def in_shifts(shifts: object = USUAL_SHIFTS) -> Sight:
    turn = checks.integer("shifts", shifts, SHIFTS[0], SHIFTS[-1])
    return Sight(Reach(turn, SHIFT), Reach(min(turn, 3), SHIFT), Reach(1, SHIFT))


def in_moves(moves: object) -> Sight:
    """A person sees less of each turn than of the one before it."""
    turn = checks.integer("sight", moves, MOVES[0], MOVES[-1])
    return Sight(Reach(turn, MOVE), Reach(min(turn - 1, 6), MOVE), Reach(min(turn - 2, 4), MOVE))


def sight_in(number: object, unit: str) -> Sight:
    return in_shifts(number) if checks.choice("unit", unit, (SHIFT, MOVE)) == SHIFT else in_moves(number)


# Stored puzzles, pars and the curves of the chances rest on this one, so it must never change.
FIVE_MOVES = in_moves(5)
