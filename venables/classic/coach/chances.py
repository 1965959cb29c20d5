"""The chances in a game between people."""

from math import exp
from typing import NamedTuple

from venables.classic.engine.position import Position
from venables.classic.engine.rulebook import game_end
from venables.classic.engine.rules import Rules


class Chances(NamedTuple):
    """For the side to move."""

    win: float
    loss: float
    draw: float

    @property
    def score(self) -> float:
        return self.win + self.draw / 2


def expected_score(own: int, enemies: int) -> float:
    """By the numbers of pieces alone, with a draw as half."""
    if end := game_end(own, enemies):
        return {"win": 1.0, "loss": 0.0, "draw": 0.5}[end]
    return 1 / (1 + exp(-6 * (own - enemies) / (own + enemies)))


def chances(position: Position, rules: Rules) -> Chances:
    own, enemies = len(position.trails), len(position.pieces.of(position.to_move.other))
    if game_end(own, enemies) == "draw":
        return Chances(0.0, 0.0, 1.0)
    score = expected_score(own, enemies)
    return Chances(score, 1 - score, 0.0)
