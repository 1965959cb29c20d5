"""Ratings, fitted to the games between several players."""

import warnings

import numpy as np
import pandas as pd
from scipy import sparse, stats

from venables.analysis.frames import alpha_of, by_pair, by_seat, groups
from venables.analysis.intervals import estimate
from venables.analysis.units import UNIT, Array
from venables.common import checks
from venables.errors import VenablesError

_ELO = 400 / np.log(10)
_COLUMNS = ["player", "games", "rating", "low", "high"]


def ratings(games: pd.DataFrame, *, anchor: str | None = None, confidence: float = 0.95) -> pd.DataFrame:
    """Bradley-Terry ratings on the Elo scale, best first: 400 points are odds of ten to one.

    Each player is given one imaginary draw, shared among its opponents, which keeps ratings finite at a
    score of 100%. The intervals assume that one number describes each player. With three or more seats,
    a game counts as its winner beating each of the others.

    Args:
        games: A table from `tournament`, or joined tables from `simulate`.
        anchor: The name of the player to rate 0. Without one, the average is 0.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> analysis.ratings(games, anchor="greedy").player.tolist()
        ['planner', 'greedy']
    """
    alpha, views = alpha_of(confidence), by_pair(games)
    played = views.groupby("_player").agg(opponents=("_opponent", "nunique"))
    names = list(played.index)
    if not names:
        return pd.DataFrame(columns=_COLUMNS)

    design, points, freedom, surprises = [], [], [], []
    for pair, pairing in groups(views[views["_player"] < views["_opponent"]], ["_player", "_opponent"]):
        score = estimate(pairing["_score"], pairing)
        # The share of whichever has fewer opponents, so that a busy one does not thin out the other's.
        half_draw = 0.5 / played.loc[list(pair), "opponents"].min()
        design.append([{pair[0]: 1, pair[1]: -1}.get(name, 0) for name in names])
        points.append([score.mean * score.games + half_draw, (1 - score.mean) * score.games + half_draw])
        freedom.append([score.freedom if name in pair else 0 for name in names])
        surprise = (pairing["_score"] - score.mean) * score.games / len(pairing)
        surprises.append(surprise.groupby(pairing[UNIT]).sum())
    # The first player's strength is the zero of the fit.
    contrasts = np.array(design, float)[:, 1:]
    strengths, covariance = _fit(np.array(points), contrasts)
    shared = covariance @ contrasts.T @ _between_pairings(surprises) @ contrasts @ covariance

    zero = (
        np.full(len(names), 1 / len(names)) if anchor is None else np.eye(len(names))[_place(anchor, names)]
    )
    to_elo = _ELO * (np.eye(len(names)) - zero)[:, 1:]
    rating = to_elo @ strengths
    variance = np.diag(to_elo @ covariance @ to_elo.T) + np.diag(to_elo @ shared @ to_elo.T).clip(min=0)
    margin = stats.t.isf(alpha / 2, np.sum(freedom, axis=0)) * np.sqrt(variance)
    counts = by_seat(games, []).groupby("_player")["_row"].nunique()[names]
    values = (names, counts.to_numpy(), rating, rating - margin, rating + margin)
    table = pd.DataFrame(dict(zip(_COLUMNS, values, strict=True)))
    return table.sort_values("rating", ascending=False, ignore_index=True)


def _fit(points: Array, contrasts: Array) -> tuple[Array, Array]:
    """The strengths in log odds, and their covariance if the pairings are independent."""
    from statsmodels.genmod.families import Binomial  # slow to import
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

    if np.linalg.matrix_rank(contrasts) < contrasts.shape[1]:
        raise VenablesError("These players fall into groups that never met, so they cannot share one scale.")
    with warnings.catch_warnings(), np.errstate(divide="ignore", invalid="ignore"):
        # With no more pairings than ratings the fit is exact, which statsmodels takes for separation.
        warnings.simplefilter("ignore", PerfectSeparationWarning)
        fit = GLM(points, contrasts, family=Binomial()).fit()
    return fit.params, fit.cov_params()


def _between_pairings(surprises: list["pd.Series[float]"]) -> Array:
    """The covariance of each two pairings' points, from how they fared on the openings that they share."""
    pairing_of = np.repeat(np.arange(len(surprises)), [len(part) for part in surprises])
    together = pd.concat(surprises)
    by_opening = sparse.coo_array((together.to_numpy(), (pairing_of, pd.factorize(together.index)[0])))
    covariance: Array = (by_opening @ by_opening.T).toarray()
    np.fill_diagonal(covariance, 0)
    return covariance


def _place(anchor: object, names: list[str]) -> int:
    """The anchor may be given with or without the apostrophe that keeps a name from being a formula."""
    spellings = {name.removeprefix("'"): name for name in names} | {name: name for name in names}
    exact = isinstance(anchor, str) and anchor in spellings
    return names.index(spellings[str(anchor) if exact else checks.choice("anchor", anchor, spellings)])
