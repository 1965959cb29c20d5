"""The chances in a game between people, by curves that `data/fit_chances.py` fits on their models."""

import json
from functools import cache
from math import exp, log, sqrt
from typing import NamedTuple

from venables.classic.coach.exchanges import Count, best_exchange
from venables.classic.coach.sight import FIVE_MOVES
from venables.classic.engine.game_end import can_still_win
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.common.files.paths import bundled

CURVES_FILE = bundled("data") / "chances.json"
# About how likely a person is to keep track of each move of a line.
_NOTICE = 0.8
# No curve goes past these log odds: only the rules make a result certain.
_SUREST = 12


class Chances(NamedTuple):
    """For the side to move."""

    win: float
    loss: float
    draw: float

    @property
    def score(self) -> float:
        return self.win + self.draw / 2


_ENDED = {"win": Chances(1.0, 0.0, 0.0), "loss": Chances(0.0, 1.0, 0.0), "draw": Chances(0.0, 0.0, 1.0)}


def expected_score(count: Count) -> float:
    """By the numbers of pieces alone, with a draw as half."""
    if count.end:
        return _ENDED[count.end].score
    return _logistic(_log_odds("count", count_terms(count)))


def chances(position: Position, rules: Rules) -> Chances:
    """Also in the middle of a turn."""
    count = count_of(position, rules)
    if count.end:
        return _ENDED[count.end]
    values = terms(position, rules)
    if can_still_win(rules.min_pieces, rules.min_pieces):
        # If even the smallest team can, only a move that takes both sides below the minimum draws.
        win, draw = _chance("win", values), _logistic(-_SUREST)
        return Chances(win * (1 - draw), (1 - win) * (1 - draw), draw)
    draw = _chance(draw_curve(count), values)
    we_can, they_can = _can_win(count)
    win = _chance("win", values) if we_can and they_can else float(we_can)
    return Chances(win * (1 - draw), (1 - win) * (1 - draw), draw)


def count_of(position: Position, rules: Rules) -> Count:
    return Count(len(position.trails), len(position.pieces.of(position.to_move.other)), rules.min_pieces)


def _can_win(count: Count) -> tuple[bool, bool]:
    return can_still_win(count.own, count.min_pieces), can_still_win(count.enemies, count.min_pieces)


def draw_curve(count: Count) -> str:
    we_can, they_can = _can_win(count)
    return "draw_if_alone" if not we_can else "draw" if they_can else "draw_if_enemy_alone"


def count_terms(count: Count) -> list[float]:
    """Each rises with `own` and falls with `enemies`, so a sum with positive weights does too."""
    own, enemies = _lives(count)
    return [_lead(count), log(own / enemies)]


def terms(position: Position, rules: Rules) -> list[float]:
    """The pieces now, and after the coach's best exchange, which counts for less the longer it is."""
    now, best = count_of(position, rules), best_exchange(position, rules, FIVE_MOVES)
    at_once, in_the_end = (best.at_once, best.in_the_end) if best else (now, now)
    nearness = _NOTICE ** len(best.line.moves) if best else 0.0
    gains = [_lead(in_the_end) - _lead(now), at_once.end == "win", at_once.end == "draw"]
    return [
        1,
        *count_terms(now),
        *gains,
        *(nearness * gain for gain in gains),
        _lead(at_once) - _lead(in_the_end),
        in_the_end.end == "loss",
        abs(_lead(in_the_end)),
        log(sum(_lives(in_the_end))),
        1 / max(_lives(in_the_end)),
    ]


def _lead(count: Count) -> float:
    """The same lead counts for more as the pieces thin out."""
    own, enemies = _lives(count)
    return (own - enemies) / sqrt(own + enemies)


def _lives(count: Count) -> tuple[int, int]:
    """How many pieces each side must lose to be out. In the standard game, that is all that it has."""
    if count.end == "draw":
        return 1, 1
    return max(count.own - count.min_pieces + 1, 0), max(count.enemies - count.min_pieces + 1, 0)


@cache
def _curves() -> dict[str, list[float]]:
    curves: dict[str, list[float]] = json.loads(CURVES_FILE.read_text("utf-8"))
    return curves


def _log_odds(curve: str, values: list[float]) -> float:
    return sum(value * weight for value, weight in zip(values, _curves()[curve], strict=True))


def _chance(curve: str, values: list[float]) -> float:
    return _logistic(max(-_SUREST, min(_log_odds(curve, values), _SUREST)))


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
