"""Scores and differences, with the opening as the sampling unit.

A score is 1 for a win, 0 for a loss, and a half for a draw or an unfinished game.
"""

import numpy as np
import pandas as pd

from venables.analysis.clusters import OPENING, Array, Clusters, different_games, with_clusters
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
from venables.analysis.intervals import estimate_from_sums
from venables.errors import VenablesError

_SCORE_COLUMNS = ["games", "openings", "unfinished", "score", "low", "high", "p_value"]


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
    scores = _scores(by_player(games, keys), [*keys, "_player", "_opponent"], alpha_of(confidence))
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
    return _scores(with_clusters(games).assign(_score=first_score(games)), keys, alpha_of(confidence))


def _scores(table: pd.DataFrame, keys: list[str], alpha: float) -> pd.DataFrame:
    groups = Groups(table, keys)
    score = groups.estimate(table["_score"])
    counts = groups.sizes, score.openings.astype(int), groups.count(table["result"] == "unfinished")
    columns = (*counts, score.mean, *score.wilson_interval(alpha), score.p_value())
    return groups.rows(columns, [*keys, *_SCORE_COLUMNS])


def means(table: pd.DataFrame, column: str, *, by: By = None, confidence: float = 0.95) -> pd.DataFrame:
    """A column's mean in each group, with a t interval; that of a single opening is NaN.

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
    groups = Groups(with_clusters(table), keys)
    mean = groups.estimate(numbers_in(table, column))
    return groups.rows((groups.sizes, mean.mean, *mean.t_interval(alpha)), [*keys, *columns])


def paired_difference(
    games: pd.DataFrame, baseline: pd.DataFrame, *, column: str | None = None, confidence: float = 0.95
) -> pd.DataFrame:
    """How much higher a column is in `games` than in `baseline`, over the openings that both played.

    Every game on those openings counts once. The answer is one row, with a paired t interval.

    Args:
        games: A table from `simulate`.
        baseline: Another, from the same seed.
        column: The column of numbers to compare. By default, the first side's score.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> usual = vn.simulate(100, seed=1)
        >>> wrapped = vn.simulate(100, seed=1, rules=vn.Rules(icc_wraps=True))
        >>> analysis.paired_difference(wrapped, usual, column="moves").difference.round().tolist()
        [-441.0]
    """
    alpha, values = alpha_of(confidence), []
    for table in (games, baseline):
        require(table, [], filled=OPENING)
        values.append((first_score(table) if column is None else numbers_in(table, column)).to_numpy())
    if len({schema_of(games), schema_of(baseline)} - {None}) > 1:
        raise VenablesError("These tables are of different games, so they share no openings.")
    together = pd.concat([games[OPENING], baseline[OPENING]]).groupby(OPENING, observed=True).ngroup()
    ours, theirs = np.split(together.to_numpy(), [len(games)])
    shared = np.intersect1d(ours, theirs)
    if (count := len(shared)) < 2:
        raise VenablesError(
            f"A paired difference needs two or more openings in both tables, and these share "
            f"{count}. Simulate both with the same seed."
        )
    repeats = max(count - max(different_games(games), different_games(baseline)), 0)
    clusters = Clusters(np.zeros(count, int), np.ones(count), np.ones(count), np.array([repeats]))
    differences = _linearized(values[0], ours, shared) - _linearized(values[1], theirs, shared)
    difference = estimate_from_sums(differences, clusters)
    answer = (difference.openings.astype(int), difference.mean, *difference.t_interval(alpha))
    return pd.DataFrame(dict(zip(["openings", "difference", "low", "high"], answer, strict=True)))


def _linearized(values: Array, openings: Array, shared: Array) -> Array:
    """A value for each `shared` opening, whose mean is that of their games (the linearized ratio estimator).

    If all openings have equally many games, each value is simply the opening's own mean.
    """
    sums, sizes = np.bincount(openings, values)[shared], np.bincount(openings)[shared]
    mean = sums.sum() / sizes.sum()
    linearized: Array = mean + (sums - mean * sizes) / sizes.mean()
    return linearized
