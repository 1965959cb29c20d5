"""How often each result occurs, with Wilson intervals."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from statsmodels.stats.proportion import proportion_confint

from venables.analysis._frames import RESULTS, By, alpha_of, group_keys, require

_COLUMNS = ("result", "games", "total", "rate", "low", "high")


def rates(games: pd.DataFrame, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """A row for each group and result, also for results that never occur.

    `games` of the group's `total` had that result, a share of `rate`, with the Wilson interval `low` to
    `high`. Unfinished games count in the total.
    """
    keys = group_keys(by, _COLUMNS)
    require(games, keys, filled=["result"])
    seen = list(games["result"].unique())
    return shares(games, keys, [*RESULTS, *(result for result in seen if result not in RESULTS)], confidence)


def shares(
    table: pd.DataFrame,
    keys: list[str],
    results: Sequence[str],
    confidence: float,
    weights: str | None = None,
) -> pd.DataFrame:
    """`weights` names a column that says how many games each row stands for."""
    alpha = alpha_of(confidence)
    if keys:
        grouped = table.groupby(keys, observed=True, dropna=False)
        groups, group_of = grouped.size().index.to_frame(index=False), grouped.ngroup().to_numpy()
    else:
        groups, group_of = pd.DataFrame(index=range(min(len(table), 1))), np.zeros(len(table), int)
    cell_of = group_of * len(results) + pd.Index(results).get_indexer(pd.Index(table["result"]))
    counts = (
        np.bincount(cell_of, table[weights] if weights else None, len(groups) * len(results))
        .astype(int)
        .reshape(-1, len(results))
    )

    answer = groups.loc[groups.index.repeat(len(results))].reset_index(drop=True)
    answer["result"] = pd.Series(list(results) * len(groups), dtype=pd.CategoricalDtype(list(results)))
    answer["games"] = hits = counts.ravel()
    answer["total"] = total = counts.sum(axis=1).repeat(len(results))
    answer["rate"] = hits / total
    low, high = proportion_confint(hits, total, alpha, method="wilson")
    # At 0% and 100%, rounding can leave the rate a hair outside its own interval.
    answer["low"], answer["high"] = np.where(hits == 0, 0, low), np.where(hits == total, 1, high)
    return answer
