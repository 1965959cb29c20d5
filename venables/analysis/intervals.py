"""Intervals that take the opening, not the game, as the sampling unit.

A mean counts every game once. Its variance is cluster-robust, with the opening as the cluster. A rate gets
Wilson's interval at Kish's effective sample size, with the t correction of Korn and Graubard.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special  # scipy.stats would add half a second to every first answer

from venables.analysis.clusters import CLUSTER, Array, Clusters

# Below this, a variance is only the rounding of its sums.
_NO_SPREAD = 1e-18


class Estimate(NamedTuple):
    """A mean and its precision. Each field is a number, or an array with one for each group.

    variance: of the mean, taken between openings. That of a single opening is NaN.
    openings: how many there are.
    effective_size: for a mean between 0 and 1, Kish's effective sample size. So many independent games, each
        won or lost, would be as precise.
    degrees_of_freedom: of that size. They are infinite if it needed no estimating.
    """

    mean: Array
    variance: Array
    openings: Array
    effective_size: Array
    degrees_of_freedom: Array

    @classmethod
    def of_independent(cls, rate: Array | float, games: Array | float) -> "Estimate":
        """A rate in so many games, each of an opening of its own."""
        return cls(*map(np.asarray, (rate, np.nan, games, games, np.inf)))

    def t_interval(self, alpha: float) -> tuple[Array, Array]:
        margin = t_quantile(alpha, self.openings - 1) * np.sqrt(self.variance)
        return self.mean - margin, self.mean + margin

    def wilson_interval(self, alpha: float) -> tuple[Array, Array]:
        # The t correction: Wilson's formula with Student's quantile in place of the normal one.
        weight = t_quantile(alpha, self.degrees_of_freedom) ** 2 / self.effective_size
        center = (self.mean + weight / 2) / (1 + weight)
        margin = np.sqrt(weight * self.mean * (1 - self.mean) + weight**2 / 4) / (1 + weight)
        low, high = center - margin, center + margin
        # At 0% and 100%, rounding can leave the rate a hair outside its own interval.
        return np.where(self.mean == 0, 0.0, low)[()], np.where(self.mean == 1, 1.0, high)[()]

    def p_value(self) -> Array:
        """Against an even 0.5, by the test whose inverse is `wilson_interval`, so that the two agree."""
        distance = abs(2 * self.mean - 1) * np.sqrt(self.effective_size)
        return 2 * special.stdtr(self.degrees_of_freedom, -distance)


def t_quantile(alpha: float, degrees_of_freedom: Array | float) -> Array:
    """Half the width of an interval, in standard errors. With infinite degrees it is the normal one."""
    return np.asarray(-special.stdtrit(degrees_of_freedom, alpha / 2))


def estimate_from_sums(sums: Array, clusters: Clusters) -> Estimate:
    """From the sum of the values in each opening."""
    rows, openings = clusters.total(clusters.rows), clusters.total(1)
    mean = clusters.total(sums) / rows
    spread = clusters.total((sums - mean[clusters.group] * clusters.rows) ** 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = np.where(openings > 1, spread / rows**2 * openings / (openings - 1), np.nan)
        as_precise = mean * (1 - mean) / variance

    # If every opening is won or lost whole, each is one game, and Wilson's formula holds as it stands.
    # So it is for independent games. The same count serves where there is no spread to go by.
    mixed = clusters.total(np.where((sums == 0) | (sums == clusters.rows), 0, 1))
    is_estimated = (mixed > 0) & (variance > _NO_SPREAD)
    one_each = rows**2 / clusters.total(clusters.rows**2)
    size = np.where(is_estimated, as_precise, one_each)
    return Estimate(mean, variance, openings, size, np.where(is_estimated, openings - 1, np.inf))


def estimate(values: "pd.Series[float] | pd.Series[bool]", table: pd.DataFrame, group: Array) -> Estimate:
    """The mean of `values` in each group. Their rows are those of a table `with_clusters`.

    `group` has each row's group, numbered from 0.
    """
    openings, _ = pd.factorize(table[CLUSTER])
    _, first_rows, cluster = np.unique(group * len(table) + openings, return_index=True, return_inverse=True)
    clusters = Clusters(group[first_rows], np.bincount(cluster), np.ones(len(first_rows)))
    return estimate_from_sums(np.bincount(cluster, values.to_numpy(float)), clusters)
