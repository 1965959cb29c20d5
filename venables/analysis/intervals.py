"""Intervals that take the opening, not the game, as the sampling unit."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from venables.analysis.frames import OPENING


def wilson(hits: ArrayLike, total: ArrayLike, alpha: float) -> tuple[NDArray[Any], NDArray[Any]]:
    low, high = proportion_confint(hits, total, alpha, method="wilson")
    # At 0% and 100%, rounding can leave the rate a hair outside its own interval.
    return np.where(np.equal(hits, 0), 0.0, low), np.where(np.equal(hits, total), 1.0, high)


class Estimate(NamedTuple):
    """A mean, with its cluster-robust variance. The variance of a single cluster is NaN."""

    mean: float
    variance: float
    clusters: int

    def t_interval(self, alpha: float) -> tuple[float, float]:
        margin = float(stats.t.isf(alpha / 2, self.clusters - 1) * np.sqrt(self.variance))
        return self.mean - margin, self.mean + margin

    def effective_games(self, alpha: float) -> float:
        """For a mean between 0 and 1: how many independent won-or-lost games would be as precise.

        Where every opening came out alike there is no spread to go by, and each counts as one game.
        """
        if not self.variance > 1e-18:
            return self.clusters
        few_clusters = (stats.norm.isf(alpha / 2) / stats.t.isf(alpha / 2, self.clusters - 1)) ** 2
        return float(self.mean * (1 - self.mean) / self.variance * few_clusters)

    def wilson_interval(self, alpha: float) -> tuple[float, float]:
        total = self.effective_games(alpha)
        low, high = wilson(self.mean * total, total, alpha)
        return float(low), float(high)


def estimate(values: "pd.Series[Any]", table: pd.DataFrame) -> Estimate:
    """The mean of `values`, whose rows are those of `table`. Without openings, each row is a unit."""
    numbers = values.to_numpy(float)
    mean = float(numbers.mean())
    residuals = numbers - mean
    if set(OPENING) <= set(table.columns):
        residuals = np.bincount(table.groupby(OPENING, dropna=False).ngroup().to_numpy(), residuals)
    count = len(residuals)
    variance = count / (count - 1) * float(residuals @ residuals) / len(numbers) ** 2 if count > 1 else np.nan
    return Estimate(mean, variance, count)
