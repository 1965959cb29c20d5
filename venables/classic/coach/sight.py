"""How far the coach looks."""

from typing import NamedTuple

from venables.common import checks

SIGHTS = range(3, 9)
USUAL_SIGHT = 5
_LONGEST_REPLY, _LONGEST_RECAPTURE = 6, 4


class Sight(NamedTuple):
    """In moves: for the turn itself, for the opponent's reply, and for taking back after that."""

    turn: int
    reply: int
    recapture: int


def sight_of(moves: object = USUAL_SIGHT) -> Sight:
    """A person sees less of each turn than of the one before it."""
    turn = checks.integer("sight", moves, SIGHTS[0], SIGHTS[-1])
    return Sight(turn, min(turn - 1, _LONGEST_REPLY), min(turn - 2, _LONGEST_RECAPTURE))
