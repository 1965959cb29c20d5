"""How often each result occurs, with Wilson intervals."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from venables.analysis.clusters import CLUSTER, Clusters, with_clusters
from venables.analysis.frames import RATE_COLUMNS, By, alpha_of, by_seat, group_keys, require
from venables.analysis.games import schema_of
from venables.analysis.groups import Groups
from venables.analysis.intervals import Estimate, estimate, estimate_from_sums, t_quantile
from venables.analysis.pooling import pooled, warn_of_mixed_rules
from venables.common import checks
from venables.common.tables.schema import possible_results

# A column that puts every game in one group, so that grouping by nothing is no special case.
_ALL = "_all"


@dataclass(frozen=True)
class _Hits:
    """The name of the column that counts one result. A result may be any value of the user's."""

    result: object


def rates(games: pd.DataFrame, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """A row for each group and result, also for results that never occur.

    `games` of the group's `total` had that result, a share of `rate`, with the Wilson interval `low` to
    `high`. Unfinished games count in the total.

    The interval allows for games that share an opening. For games from a given `start`, it is about that
    start, and not about deals in general.

    Args:
        games: A table from `simulate`.
        by: A column, or a list of columns, to group the games by.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> rates = vn.rates(vn.simulate(100, seed=1))
        >>> rates.set_index("result").games.to_dict()
        {'first': 30, 'second': 29, 'draw': 41, 'unfinished': 0}
    """
    keys = group_keys(by, RATE_COLUMNS)
    require(games, keys, filled=["result"])
    table = pooled(games)
    warn_of_mixed_rules(table, keys)
    return _rates(_tallies(table, keys, _results_of(games)), keys, alpha_of(confidence))


class RateCounter:
    """The table of `rates` for a run that comes in batches, and is too large to keep."""

    def __init__(self, keys: list[str]) -> None:
        self._keys = keys
        self._tallies: list[pd.DataFrame] = []
        self._unfinished_opening: pd.DataFrame | None = None

    def add(self, batch: pd.DataFrame) -> None:
        games = with_clusters(pd.concat([self._unfinished_opening, batch]))
        goes_on = (games["opening"] == games["opening"].max()).to_numpy()
        self._tallies.append(_tallies(games[~goes_on], self._keys, _results_of(games)))
        self._unfinished_opening = games[goes_on]

    def table(self) -> pd.DataFrame:
        """Call it after at least one batch, which may be empty."""
        assert self._unfinished_opening is not None
        last = _tallies(self._unfinished_opening, self._keys, _results_of(self._unfinished_opening))
        return _rates(pd.concat([*self._tallies, last], ignore_index=True), self._keys, alpha_of(0.95))


def _tallies(games: pd.DataFrame, keys: list[str], results: list[str]) -> pd.DataFrame:
    """All that rates need of a table `with_clusters`: how many openings had each pattern of results."""
    games = games.assign(**{_ALL: 0})
    keys, outcome = [_ALL, *keys], pd.Index(results).get_indexer(pd.Index(games["result"]))
    opening_of = games.groupby([*keys, CLUSTER], observed=True, dropna=False, sort=False).ngroup().to_numpy()
    _, first_rows = np.unique(opening_of, return_index=True)
    openings = games[keys].iloc[first_rows]
    for number, result in enumerate(results):
        openings[_Hits(result)] = np.bincount(opening_of[outcome == number], minlength=len(first_rows))
    return openings.groupby(list(openings), observed=True, dropna=False).size().reset_index(name="_count")


def _rates(patterns: pd.DataFrame, keys: list[str], alpha: float) -> pd.DataFrame:
    columns = [column for column in patterns if isinstance(column, _Hits)]
    hits = patterns[columns]
    grouped = patterns.groupby([_ALL, *keys], observed=True, dropna=False)
    labels = grouped.size().index.to_frame(index=False)
    clusters = Clusters(
        grouped.ngroup().to_numpy(), hits.to_numpy().sum(axis=1), patterns["_count"].to_numpy()
    )
    results, parts = [column.result for column in columns], []
    for result, column in zip(results, columns, strict=True):
        sums = hits[column].to_numpy()
        share = estimate_from_sums(sums, clusters)
        counts = clusters.total(sums).astype(int), clusters.total(clusters.rows).astype(int)
        values: tuple[Any, ...] = (result, *counts, share.mean, *share.wilson_interval(alpha))
        parts.append(labels[keys].assign(**dict(zip(RATE_COLUMNS, values, strict=True))))
    table = pd.concat(parts).sort_index(kind="stable").reset_index(drop=True)
    return table.astype({"result": pd.CategoricalDtype(results)})


def player_rates(games: pd.DataFrame, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """As `rates`, but for each player, whichever seat it had: "win", "loss", "draw" and "unfinished".

    Self-play is left out, and a player with two seats in one game has a result for each. The intervals take
    the opening as the sampling unit.

    Args:
        games: A table from `simulate`.
        by: A column, or a list of columns, to group the games by.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> rates = analysis.player_rates(games)
        >>> rates[rates.result == "win"].set_index("player").games.to_dict()
        {'planner': 85, 'greedy': 11}
    """
    keys, alpha = group_keys(by, ("player", *RATE_COLUMNS)), alpha_of(confidence)
    seats = by_seat(games, keys)
    warn_of_mixed_rules(seats, [*keys, "_player"])
    happened = {"win": seats["_won"], "loss": seats["_lost"]}
    happened |= {result: (seats["result"] == result) & ~seats["_lost"] for result in ("draw", "unfinished")}
    groups, results = Groups(seats, [*keys, "_player"]), {}
    for result, hits in happened.items():
        share = groups.estimate(hits)
        results[result] = (groups.count(hits), groups.sizes, share.mean, *share.wilson_interval(alpha))
    return groups.rows_for_each(results, [*keys, "player", *RATE_COLUMNS])


def running_rates(games: pd.DataFrame, confidence: float = 0.95) -> pd.DataFrame:
    """The table of `rates` for the first 1, 2, ... games, at up to 60 totals spread on a log scale."""
    require(games, [], filled=["result"])
    totals = np.unique(np.geomspace(1, max(len(games), 1), 60).round().astype(int))[: len(games)]
    games, parts = with_clusters(games), []
    # The explorer asks several times a second, of up to a million games, and those are independent.
    is_independent = games[CLUSTER].is_unique
    for result in _results_of(games):
        happened = games["result"] == result
        hits = happened.to_numpy(bool).cumsum()[totals - 1]
        share = Estimate.of_independent(hits / totals, totals)
        if not is_independent:
            each = [
                estimate(happened.head(total), games.head(total), np.zeros(total, int)) for total in totals
            ]
            share = Estimate(*np.concatenate(each, axis=1))
        values = (result, hits, totals, share.mean, *share.wilson_interval(alpha_of(confidence)))
        parts.append(pd.DataFrame(dict(zip(RATE_COLUMNS, values, strict=True))))
    return pd.concat(parts, ignore_index=True)


def games_needed(
    margin: float, *, rate: float = 0.5, confidence: float = 0.95, power: float | None = None
) -> int:
    """How many games pin a rate down to plus or minus `margin`. A rate of 0.5 is the worst case.

    So many games, each of its own opening, are enough for the interval of `rates`, even if their rate comes
    out somewhat nearer to a half than you expect.

    With `power`, it plans a comparison instead: the games that each of two runs needs, to show a difference
    of `margin` from `rate`, up or down. Runs on shared deals need no more than that.

    Args:
        margin: Half the width of the interval, such as 0.01 for one point each way; or the difference.
        rate: The rate that you expect.
        confidence: The share of such intervals that hold the truth.
        power: The chance of finding the difference if it is there, such as 0.8.

    Example:
        >>> analysis.games_needed(0.01)
        9604
        >>> analysis.games_needed(0.05, power=0.8)
        1565
    """
    margin, rate = checks.number("margin", margin, 1e-9, 0.5), checks.number("rate", rate, 1e-9, 1 - 1e-9)
    alpha, rarer = alpha_of(confidence), min(rate, 1 - rate)
    if power is not None:
        return _games_to_tell_apart(rarer, rarer + margin, alpha, checks.number("power", power, 0.5, 0.9999))

    def are_enough(games: int) -> bool:
        _, unlucky = Estimate.of_independent(rarer, float(games)).wilson_interval(alpha)
        low, high = Estimate.of_independent(unlucky.clip(max=0.5), float(games)).wilson_interval(alpha)
        return bool(high - low <= 2 * margin)

    # The normal approximation is enough near a half, and far too little for a rare result.
    least = math.ceil(rate * (1 - rate) * (float(t_quantile(alpha, math.inf)) / margin) ** 2)
    return least + bisect_left(range(least, least + 2**62), True, key=are_enough)


def _games_to_tell_apart(rate: float, other: float, alpha: float, power: float) -> int:
    from statsmodels.stats.power import normal_sample_size_one_tail  # slow to import
    from statsmodels.stats.proportion import proportion_effectsize

    # Cohen's h has a variance of one for each game, and the difference of two runs has twice that.
    effect = proportion_effectsize(other, rate)
    games: float = normal_sample_size_one_tail(effect, power, alpha / 2, std_null=math.sqrt(2))
    return math.ceil(games)


def _results_of(games: pd.DataFrame) -> list[str]:
    """A categorical column lists its game's possible results, until tables are joined."""
    result = games["result"]
    if isinstance(result.dtype, pd.CategoricalDtype) and "unfinished" in result.cat.categories:
        return list(result.cat.categories)
    return list(dict.fromkeys([*possible_results(games, schema_of(games)), *result.unique()]))
