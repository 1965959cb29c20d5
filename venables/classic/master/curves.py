"""From a search's value to the chances of each result, by two logistic curves fitted on master's games."""

import json
from functools import cache
from math import exp
from pathlib import Path

from venables.classic.engine.game_end import can_still_win
from venables.classic.kernel.levels import VALUE_SCALE

CURVES_FILE = Path(__file__).with_name("curves.json")
# A win that the search has found, but not proved, counts as no more than this.
_MOST = 7
# A smaller lead is often lost again, and a larger one hardly ever, so the curve of wins bends here.
_DECISIVE = 3
# With so few pieces, a value of exactly zero is a draw that the search has found, and no accident.
_FEW_PIECES = 9


def terms(value: int, own: int, enemies: int) -> dict[str, list[float]]:
    """What each curve is fitted on: the chance of a draw, and that of a win if there is none."""
    worth, pieces = max(-_MOST, min(value / VALUE_SCALE, _MOST)), min(own + enemies, 16)
    past_decisive = worth - max(-_DECISIVE, min(worth, _DECISIVE))
    return {
        "win": [1, worth, past_decisive, worth / pieces, pieces],
        "draw": [1, abs(worth), 1 if value == 0 and pieces <= _FEW_PIECES else 0],
    }


@cache
def _curves() -> dict[str, list[float]]:
    curves: dict[str, list[float]] = json.loads(CURVES_FILE.read_text("utf-8"))
    return curves


def chances(value: int, own: int, enemies: int, min_pieces: int = 1) -> tuple[float, float, float]:
    """Of a win, a loss and a draw, for the side to move."""
    win, draw = (
        1 / (1 + exp(-sum(term * weight for term, weight in zip(values, _curves()[name], strict=True))))
        for name, values in terms(value, own, enemies).items()
    )
    win, loss = win * (1 - draw), (1 - win) * (1 - draw)
    if not can_still_win(own, min_pieces):
        return 0.0, loss, 1 - loss
    if not can_still_win(enemies, min_pieces):
        return win, 0.0, 1 - win
    return win, loss, draw
