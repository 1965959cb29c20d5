"""How often each result occurs, with Wilson intervals."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from statsmodels.stats.proportion import samplesize_confint_proportion

from venables.analysis.frames import RATE_COLUMNS, By, alpha_of, by_player, group_keys, groups, require
from venables.analysis.games import game_of
from venables.analysis.intervals import estimate, wilson
from venables.common import checks
from venables.common.description import possible_results
from venables.common.signatures import plain_signature


@plain_signature
def rates(games: pd.DataFrame, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """A row for each group and result, also for results that never occur.

    `games` of the group's `total` had that result, a share of `rate`, with the Wilson interval `low` to
    `high`. Unfinished games count in the total.

    The interval takes games as independent. After `swap_sides=True`, group by `first_player` to keep that so.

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
    return shares(games, keys, _results_of(games), confidence)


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
        labels, group_of = grouped.size().index.to_frame(index=False), grouped.ngroup().to_numpy()
    else:
        labels, group_of = pd.DataFrame(index=range(min(len(table), 1))), np.zeros(len(table), int)
    cell_of = group_of * len(results) + pd.Index(results).get_indexer(pd.Index(table["result"]))
    counts = (
        np.bincount(cell_of, table[weights] if weights else None, len(labels) * len(results))
        .astype(int)
        .reshape(-1, len(results))
    )

    answer = labels.loc[labels.index.repeat(len(results))].reset_index(drop=True)
    answer["result"] = pd.Series(list(results) * len(labels), dtype=pd.CategoricalDtype(list(results)))
    answer["games"] = hits = counts.ravel()
    answer["total"] = total = counts.sum(axis=1).repeat(len(results))
    answer["rate"] = hits / total
    answer["low"], answer["high"] = wilson(hits, total, alpha)
    return answer


@plain_signature
def player_rates(games: pd.DataFrame, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """As `rates`, but for each player, whichever side it had: "win", "loss", "draw" and "unfinished".

    Self-play is left out. The intervals take the opening as the sampling unit.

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
    keys, alpha, rows = group_keys(by, ("player", *RATE_COLUMNS)), alpha_of(confidence), []
    for group, part in groups(by_player(games, keys), [*keys, "player"]):
        happened = {"win": part["score"] == 1, "loss": part["score"] == 0}
        happened |= {result: part["result"] == result for result in ("draw", "unfinished")}
        for result, hits in happened.items():
            share = estimate(hits, part)
            rows.append(
                (*group, result, int(hits.sum()), len(part), share.mean, *share.wilson_interval(alpha))
            )
    return pd.DataFrame(rows, columns=[*keys, "player", *RATE_COLUMNS])


def running_rates(games: pd.DataFrame, confidence: float = 0.95) -> pd.DataFrame:
    """The table of `rates` for the first 1, 2, ... games, at up to 60 totals spread on a log scale."""
    require(games, [], filled=["result"])
    totals = np.unique(np.geomspace(1, max(len(games), 1), 60).round().astype(int))[: len(games)]
    parts = []
    for result in _results_of(games):
        hits = (games["result"] == result).to_numpy(bool).cumsum()[totals - 1]
        values = (result, hits, totals, hits / totals, *wilson(hits, totals, alpha_of(confidence)))
        parts.append(pd.DataFrame(dict(zip(RATE_COLUMNS, values, strict=True))))
    return pd.concat(parts, ignore_index=True)


@plain_signature
def games_needed(margin: float, *, rate: float = 0.5, confidence: float = 0.95) -> int:
    """How many games pin a rate down to plus or minus `margin`. A rate of 0.5 is the worst case.

    Args:
        margin: Half the width of the interval, such as 0.01 for one point each way.
        rate: The rate that you expect.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> analysis.games_needed(0.01)
        9604
    """
    margin, rate = checks.number("margin", margin, 1e-9, 0.5), checks.number("rate", rate, 1e-9, 1 - 1e-9)
    return math.ceil(float(samplesize_confint_proportion(rate, margin, alpha_of(confidence))))


def _results_of(games: pd.DataFrame) -> list[str]:
    """A categorical column lists its game's possible results, until tables are joined."""
    result = games["result"]
    if isinstance(result.dtype, pd.CategoricalDtype) and "unfinished" in result.cat.categories:
        return list(result.cat.categories)
    return list(dict.fromkeys([*possible_results(games.columns, game_of(games)), *result.unique()]))
