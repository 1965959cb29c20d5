"""Scores and differences, with the opening as the sampling unit.

A score is 1 for a win, 0 for a loss, and a half for a draw or an unfinished game.
"""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from scipy import special

from venables.analysis.clusters import OPENING, Array, Clusters
from venables.analysis.frames import (
    By,
    alpha_of,
    by_player,
    first_score,
    group_keys,
    numbers_in,
    require,
)
from venables.analysis.games import schema_of
from venables.analysis.groups import Groups
from venables.analysis.intervals import Estimate, estimate_from_sums
from venables.analysis.pooling import pooled, warn_of_mixed_rules, with_rules_marked
from venables.common.files.reading import located
from venables.common.tables.columns import PLAYER_COLUMNS
from venables.common.words import listed
from venables.errors import VenablesError

_SCORE_COLUMNS = ["games", "openings", "unfinished", "score", "low", "high", "p_value"]
_DIFFERENCE_COLUMNS = ["openings", "difference", "low", "high", "p_value", "p_adjusted"]


def compare(games: pd.DataFrame, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """Each player's score against each opponent. `p_value` tests it against an even 0.5.

    Simulate with `swap_sides=True`, or the score includes the advantage of a side.

    Args:
        games: A table from `simulate`.
        by: A column, or a list of columns, to group the games by.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> analysis.compare(games).set_index("player").score.round(2).to_dict()
        {'planner': 0.87, 'greedy': 0.13}
    """
    keys = group_keys(by, ["player", "opponent", *_SCORE_COLUMNS])
    views, keys = by_player(games, keys), [*keys, "_player", "_opponent"]
    warn_of_mixed_rules(views, keys)
    scores = _scores(views, keys, alpha_of(confidence))
    return scores.rename(columns={"_player": "player", "_opponent": "opponent"})


def first_side_score(games: pd.DataFrame, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """The score of the side that moves first. `p_value` tests it against an even 0.5.

    Args:
        games: A table from `simulate`.
        by: A column, or a list of columns, to group the games by.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> analysis.first_side_score(games).score.round(2).tolist()
        [0.57]
    """
    keys = group_keys(by, _SCORE_COLUMNS)
    require(games, keys, filled=OPENING)
    table = pooled(games).assign(_score=first_score(games))
    warn_of_mixed_rules(table, keys)
    return _scores(table, keys, alpha_of(confidence))


def _scores(table: pd.DataFrame, keys: list[str], alpha: float) -> pd.DataFrame:
    groups = Groups(table, keys)
    score = groups.estimate(table["_score"])
    counts = groups.sizes, score.openings.astype(int), groups.count(table["result"] == "unfinished")
    columns = (*counts, score.mean, *score.wilson_interval(alpha), score.p_value())
    return groups.rows(columns, [*keys, *_SCORE_COLUMNS])


def means(table: pd.DataFrame, column: str, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """A column's mean in each group, with a t interval; that of a single opening is NaN.

    A column of only True and False, or 1 and 0, is a rate, and gets the interval of `rates`.

    Args:
        table: Any table, such as one from `simulate` or `turns`.
        column: The column of numbers to average.
        by: A column, or a list of columns, to group the games by.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> analysis.means(games, "turns")["mean"].round(1).tolist()
        [12.5]
    """
    columns, alpha = ["rows", "mean", "low", "high"], alpha_of(confidence)
    keys = group_keys(by, columns)
    require(table, [*keys, column])
    values, table = numbers_in(table, column), pooled(table)
    warn_of_mixed_rules(table, keys)
    groups = Groups(table, keys)
    mean = groups.estimate(values)
    interval = mean.wilson_interval(alpha) if _is_yes_or_no(values.to_numpy()) else mean.t_interval(alpha)
    return groups.rows((groups.sizes, mean.mean, *interval), [*keys, *columns])


def _is_yes_or_no(values: Array) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def paired_difference(
    games: pd.DataFrame,
    baseline: pd.DataFrame,
    *,
    column: str | None = None,
    by: By = None,
    confidence: float = 0.95,
) -> pd.DataFrame:
    """How much higher a column is in `games` than in `baseline`, over the openings that both played.

    Every game on those openings counts once. The answer has a row for each group, with a paired t interval.
    `p_value` tests the difference against none, and `p_adjusted` allows for the number of groups, by Holm's
    method. A group that is the baseline itself is not tested.

    Args:
        games: A table from `simulate` or `sweep`.
        baseline: Another, from the same seed.
        column: The column of numbers to compare. By default, the first side's score.
        by: A column, or a list of columns, to group `games` by. Each group is compared with the baseline's
            games of the same players.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> usual = vn.simulate(100, seed=1)
        >>> wrapped = vn.simulate(100, seed=1, rules=vn.Rules(icc_wraps=True))
        >>> analysis.paired_difference(wrapped, usual, column="moves").difference.round().tolist()
        [-441.0]
    """
    alpha, keys = alpha_of(confidence), group_keys(by, _DIFFERENCE_COLUMNS)
    for table, its_keys in ((games, keys), (baseline, [])):
        require(table, its_keys, filled=OPENING)
        warn_of_mixed_rules(with_rules_marked(table), its_keys)
    if len({schema_of(games), schema_of(baseline)} - {None}) > 1:
        raise VenablesError("These tables are of different games, so they share no openings.")
    rows: list[tuple[Hashable, ...]] = []
    if keys:
        line_ups = _line_ups(baseline)
        for label, group in games.groupby(keys, observed=True, dropna=False, sort=False):
            with located(f"The group {listed(label)}"):
                same_players = baseline[np.isin(line_ups, np.unique(_line_ups(group)))]
                if same_players.empty:
                    raise VenablesError("The baseline has no games of its players.")
                rows.append((*label, *_difference(group, same_players, column, alpha)))
    else:
        rows.append(_difference(games, baseline, column, alpha))
    table = pd.DataFrame(rows, columns=[*keys, *_DIFFERENCE_COLUMNS[:-1]])
    return table.assign(p_adjusted=_holm(table["p_value"]))


def _holm(p_values: "pd.Series[float]") -> "pd.Series[float]":
    """That of statsmodels runs the garbage collector, which takes many times as long as the comparison."""
    ordered = p_values.dropna().sort_values()
    return (ordered * np.arange(len(ordered), 0, -1)).cummax().clip(upper=1)


def _line_ups(games: pd.DataFrame) -> Array:
    """For each game, a number that stands for its players in their seats."""
    require(games, PLAYER_COLUMNS[:1])
    seats = games.reindex(columns=list(PLAYER_COLUMNS)).astype(object).fillna("")
    return pd.util.hash_pandas_object(seats, index=False).to_numpy()


def _difference(
    games: pd.DataFrame, baseline: pd.DataFrame, column: str | None, alpha: float
) -> tuple[float, ...]:
    """The openings, the difference, its interval and its p-value."""
    values = [
        (first_score(it) if column is None else numbers_in(it, column)).to_numpy() for it in (games, baseline)
    ]
    together = pd.concat([games[OPENING], baseline[OPENING]]).groupby(OPENING, observed=True).ngroup()
    ours, theirs = np.split(together.to_numpy(), [len(games)])
    shared = np.intersect1d(ours, theirs)
    if (count := len(shared)) < 2:
        raise VenablesError(
            f"A paired difference needs two or more openings in both tables, and these share "
            f"{count}. Simulate both with the same seed."
        )
    clusters = Clusters(np.zeros(count, int), np.ones(count), np.ones(count))
    differences = _linearized(values[0], ours, shared) - _linearized(values[1], theirs, shared)
    difference = estimate_from_sums(differences, clusters)
    (low, high), size = difference.t_interval(alpha), abs(difference.mean)
    with np.errstate(divide="ignore", invalid="ignore"):
        p_value = np.nan_to_num(2 * special.stdtr(count - 1, -size / np.sqrt(difference.variance)), nan=1)
        if column is None or all(map(_is_yes_or_no, values)):
            # Openings that seldom differ show too little spread. So many may differ though none was seen to.
            _, unseen = Estimate.of_independent(0.0, count).wilson_interval(alpha)
            low = np.minimum(low, difference.mean - unseen).clip(min=-1)
            high = np.maximum(high, difference.mean + unseen).clip(max=1)
            # The test that agrees with that width.
            p_value = np.maximum(p_value, 2 * special.ndtr(-np.sqrt(count * size / (1 - size))))
    is_baseline = not differences.any() and games.reset_index(drop=True).equals(
        baseline.reset_index(drop=True)
    )
    return count, difference.mean[0], low[0], high[0], np.nan if is_baseline else p_value[0]


def _linearized(values: Array, openings: Array, shared: Array) -> Array:
    """A value for each `shared` opening, whose mean is that of their games (the linearized ratio estimator).

    If all openings have equally many games, each value is simply the opening's own mean.
    """
    sums, sizes = np.bincount(openings, values)[shared], np.bincount(openings)[shared]
    mean = sums.sum() / sizes.sum()
    linearized: Array = mean + (sums - mean * sizes) / sizes.mean()
    return linearized
