"""Intervals that take the opening, not the game, as the sampling unit.

A mean counts every game once. Its variance is cluster-robust, with the opening as the cluster. A rate gets
Wilson's interval at Kish's effective sample size, with the t correction of Korn and Graubard.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from venables.analysis.units import UNIT, Array, Units, is_repeat

# Below this, a variance is only the rounding of its sums.
_NO_SPREAD = 1e-18


class Estimate(NamedTuple):
    """A mean and its precision. Each field is a number, or an array with one for each group.

    variance: of the mean, taken between openings. That of a single opening is NaN.
    openings: how many there are, or how many different games if those are fewer.
    games: for a mean between 0 and 1, the effective sample size. So many independent games, each won or
        lost, would be as precise.
    freedom: the degrees of freedom in `games`. They are infinite if it needed no estimating.
    """

    mean: Any
    variance: Any
    openings: Any
    games: Any
    freedom: Any

    def t_interval(self, alpha: float) -> tuple[Any, Any]:
        margin = stats.t.isf(alpha / 2, self.openings - 1) * np.sqrt(self.variance)
        return self.mean - margin, self.mean + margin

    def wilson_interval(self, alpha: float) -> tuple[Any, Any]:
        # The t correction: Wilson's formula with Student's quantile in place of the normal one.
        games = self.games * (stats.norm.isf(alpha / 2) / stats.t.isf(alpha / 2, self.freedom)) ** 2
        low, high = proportion_confint(self.mean * games, games, alpha, method="wilson")
        # At 0% and 100%, rounding can leave the rate a hair outside its own interval.
        return np.where(self.mean == 0, 0.0, low)[()], np.where(self.mean == 1, 1.0, high)[()]

    def p_value(self) -> Any:
        """Against an even 0.5, by the test whose inverse is `wilson_interval`, so that the two agree."""
        return 2 * stats.t.sf(abs(2 * self.mean - 1) * np.sqrt(self.games), self.freedom)


def estimate_by_group(sums: Array, units: Units) -> Estimate:
    """From the sum of the values in each opening."""
    rows, counted = units.total(units.rows), units.total(1)
    mean = units.total(sums) / rows
    openings = np.minimum(counted, rows - units.repeats)
    spread = units.total((sums - mean[units.group] * units.rows) ** 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = np.where(openings > 1, spread / rows**2 * counted / (openings - 1), np.nan)
        as_precise = mean * (1 - mean) / variance

    # If every opening is won or lost whole, each is one game, and Wilson's formula holds as it stands.
    # So it is for independent games. The same count serves where there is no spread to go by.
    mixed = units.total(np.where((sums == 0) | (sums == units.rows), 0, 1))
    is_estimated = (mixed > 0) & (variance > _NO_SPREAD)
    one_each = rows**2 / units.total(units.rows**2) * openings / counted
    games = np.where(is_estimated, as_precise, np.maximum(one_each, 1))
    return Estimate(mean, variance, openings, games, np.where(is_estimated, openings - 1, np.inf))


def estimate_each(values: "pd.Series[Any]", table: pd.DataFrame, group: Array) -> Estimate:
    """As `estimate`, for many groups at once. `group` has each row's group, numbered from 0."""
    openings, _ = pd.factorize(table[UNIT])
    _, first_rows, unit = np.unique(group * len(table) + openings, return_index=True, return_inverse=True)
    repeats = np.bincount(group, is_repeat(table, group))
    units = Units(group[first_rows], np.bincount(unit), np.ones(len(first_rows)), repeats)
    return estimate_by_group(np.bincount(unit, values.to_numpy(float)), units)


def estimate(values: "pd.Series[Any]", table: pd.DataFrame) -> Estimate:
    """The mean of `values`, whose rows are those of a `marked` table."""
    return Estimate(*(float(field[0]) for field in estimate_each(values, table, np.zeros(len(table), int))))
