"""Ratings, fitted to the games between several players."""

import warnings

import numpy as np
import pandas as pd
from scipy import stats

from venables.analysis.frames import alpha_of, by_player, groups
from venables.analysis.intervals import estimate
from venables.common import checks
from venables.common.signatures import plain_signature
from venables.errors import VenablesError

_ELO = 400 / np.log(10)
_COLUMNS = ["player", "games", "rating", "low", "high"]


@plain_signature
def ratings(games: pd.DataFrame, *, anchor: str | None = None, confidence: float = 0.95) -> pd.DataFrame:
    """Bradley-Terry ratings on the Elo scale, best first: 400 points are odds of ten to one.

    Each player is given one imaginary draw, shared among its opponents, which keeps ratings finite at a
    score of 100%. The intervals assume that one number describes each player.

    Args:
        games: A table from `tournament`, or joined tables from `simulate`.
        anchor: The name of the player to rate 0. Without one, the average is 0.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> analysis.ratings(games, anchor="greedy").player.tolist()
        ['planner', 'greedy']
    """
    from statsmodels.genmod.families import Binomial  # slow to import
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

    alpha, views = alpha_of(confidence), by_player(games, [])
    played = views.groupby("player").size()
    names = list(played.index)
    if not names:
        return pd.DataFrame(columns=_COLUMNS)

    design, points, half_draw = [], [], 0.5 / (len(names) - 1)
    for (one, other), pairing in groups(views[views["player"] < views["opponent"]], ["player", "opponent"]):
        score = estimate(pairing["score"], pairing)
        total = score.effective_games(alpha)
        design.append([{one: 1, other: -1}.get(name, 0) for name in names])
        points.append([score.mean * total + half_draw, (1 - score.mean) * total + half_draw])
    contrasts = np.array(design, float)[:, 1:]
    if np.linalg.matrix_rank(contrasts) < len(names) - 1:
        raise VenablesError("These players fall into groups that never met, so they cannot share one scale.")
    with warnings.catch_warnings(), np.errstate(divide="ignore", invalid="ignore"):
        # With no more pairings than ratings the fit is exact, which statsmodels takes for separation.
        warnings.simplefilter("ignore", PerfectSeparationWarning)
        fit = GLM(np.array(points), contrasts, family=Binomial()).fit()

    zero = np.full(len(names), 1 / len(names))
    if anchor is not None:
        zero = np.eye(len(names))[
            names.index(anchor if anchor in names else checks.choice("anchor", anchor, names))
        ]
    to_elo = _ELO * (np.eye(len(names)) - zero)[:, 1:]
    rating = to_elo @ fit.params
    margin = stats.norm.isf(alpha / 2) * np.sqrt(np.diag(to_elo @ fit.cov_params() @ to_elo.T))
    table = pd.DataFrame(
        dict(zip(_COLUMNS, (names, played.to_numpy(), rating, rating - margin, rating + margin), strict=True))
    )
    return table.sort_values("rating", ascending=False, ignore_index=True)
