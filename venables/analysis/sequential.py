"""`analysis.sequential_test`: play until it is clear whether a new player is better.

It is the generalized sequential probability ratio test on pairs of games, as Stockfish's testers use it.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import brentq

from venables.analysis.round_robin import series_class_for
from venables.common import checks
from venables.common.runs import partial
from venables.common.runs.players import PlayerLike
from venables.common.runs.rows import rows_of
from venables.common.runs.series import Games
from venables.common.words import counted

# What a pair of games can come to, as the new player's mean score.
PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# Each of them counts as seen this often, so that the fit exists from the first pair on.
_PRIOR = 1e-3


@dataclass(frozen=True, eq=False)
class SequentialResult:
    """The `verdict` is "better", "no better", or "undecided" if the games ran out.

    `evidence` has the log-likelihood ratio after each pair of `games`, and the test stops when it leaves the
    `bounds`. The new player's `score` is biased by that stop, so measure it apart if you need it.
    """

    verdict: str
    score: float
    games: pd.DataFrame
    evidence: "pd.Series[float]"
    bounds: tuple[float, float]

    def __repr__(self) -> str:
        games = counted(len(self.games), "game")
        return f"<{self.verdict.capitalize()}, after {games} with a score of {self.score:.0%}>"


def sequential_test(
    new: PlayerLike,
    old: PlayerLike,
    *,
    elo: float = 50,
    alpha: float = 0.05,
    beta: float = 0.05,
    max_games: int = 10_000,
    seed: int | None = None,
    **options: Any,
) -> SequentialResult:
    """Play each opening both ways, and stop as soon as `new` is shown to be better than `old`, or no better.

    The answer has a `verdict`, the `score` of the new player, and the `games`.

    Args:
        new: A player of either game.
        old: The player that it is to beat.
        elo: The smallest gain that must not be missed. 50 is a score of 57%.
            Half of it takes four times the games.
        alpha: How often a player that is only as good may be called "better".
        beta: How often a player that has gained `elo` may be called "no better".
        max_games: With so many games played, the verdict is "undecided".
        seed: Decides the openings and the play. Take a new one for each test.
        options: `rules` and the limits of `simulate`, and `game` as in `tournament`.

    Example:
        >>> analysis.sequential_test("planner", "greedy", seed=1).verdict
        'better'
    """
    partial.note_new_run()
    gain = 1 / (1 + 10 ** (-checks.number("elo", elo, 1, 400) / 400))
    bounds = bounds_for(checks.number("alpha", alpha, 1e-6, 0.4), checks.number("beta", beta, 1e-6, 0.4))
    pairs = checks.integer("max_games", max_games, 2) // 2
    series_class = series_class_for(options.pop("game", None), (new, old), options.get("rules"))
    series = series_class((new, old), seed, swap_sides=True, count=2 * pairs, **options)
    series.prepare()
    played: list[Games] = []
    scores: list[float] = []

    def pair_scores() -> Iterator[float]:
        for pair in range(pairs):
            played.append(series.play(2 * pair, 2))
            scores.append(
                _pair_score(*(series.words("result")[code] for code in played[-1].tallies["result"]))
            )
            yield scores[-1]

    try:
        verdict, ratios = decide(pair_scores(), gain, bounds)
    except BaseException as error:
        partial.keep_and_raise(rows_of(series, played), error)
    evidence = pd.Series(ratios, pd.RangeIndex(2, 2 * len(ratios) + 1, 2, name="games"), name="evidence")
    return SequentialResult(verdict, float(np.mean(scores)), rows_of(series, played), evidence, bounds)


def _pair_score(as_first: str, as_second: str) -> float:
    """The new player's mean score, from the results of its games in the first and in the second seat."""
    wins = [as_first == "first", as_second == "second"].count(True)
    losses = [as_first == "second", as_second == "first"].count(True)
    return 0.5 + (wins - losses) / 4


def bounds_for(alpha: float, beta: float) -> tuple[float, float]:
    """Wald's bounds on the log-likelihood ratio."""
    return math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)


def decide(scores: Iterable[float], gain: float, bounds: tuple[float, float]) -> tuple[str, list[float]]:
    """Between a mean score of a half and one of `gain`. Also the log-likelihood ratio after each pair."""
    counts, ratios = [_PRIOR] * len(PAIR_SCORES), []
    # One imaginary pair, lost or won whole and favoring neither verdict. Without it, a run of even pairs
    # would end short tests too soon, and they would err more often than stated.
    halfway = (0.5 + gain) / 2
    counts[0] += 1 - halfway
    counts[-1] += halfway
    for score in scores:
        counts[round(4 * score)] += 1
        ratios.append(_likelihood(counts, gain) - _likelihood(counts, 0.5))
        if not bounds[0] < ratios[-1] < bounds[1]:
            return "better" if ratios[-1] > 0 else "no better", ratios
    return "undecided", ratios


def _likelihood(counts: list[float], mean: float) -> float:
    """The empirical log-likelihood: the best of any distribution with this mean, up to a constant."""
    gaps = [score - mean for score in PAIR_SCORES]
    seen = list(zip(counts, gaps, strict=True))

    def slope(multiplier: float) -> float:
        return sum([count * gap / (1 + multiplier * gap) for count, gap in seen])

    multiplier = brentq(slope, -1 / gaps[-1] + 1e-12, -1 / gaps[0] - 1e-12)  # Lagrange's
    return -sum(count * math.log1p(multiplier * gap) for count, gap in seen)
