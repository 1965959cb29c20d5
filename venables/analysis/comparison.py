"""Scores and differences, with the opening as the sampling unit.

A score is 1 for a win, 0 for a loss, and a half for a draw or an unfinished game.
"""

import numpy as np
import pandas as pd

from venables.analysis.frames import (
    By,
    alpha_of,
    by_player,
    first_score,
    group_keys,
    groups,
    numbers_in,
    require,
)
from venables.analysis.games import schema_of
from venables.analysis.intervals import estimate, estimate_by_group
from venables.analysis.units import OPENING, Array, Units, is_repeat, marked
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
    return _scores(marked(games).assign(_score=first_score(games)), keys, alpha_of(confidence))


def _scores(table: pd.DataFrame, keys: list[str], alpha: float) -> pd.DataFrame:
    rows = []
    for group, games in groups(table, keys):
        score = estimate(games["_score"], games)
        counts = len(games), int(score.openings), int((games["result"] == "unfinished").sum())
        rows.append((*group, *counts, score.mean, *score.wilson_interval(alpha), score.p_value()))
    return pd.DataFrame(rows, columns=[*keys, *_SCORE_COLUMNS])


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
    rows = []
    for group, part in groups(marked(table), keys):
        mean = estimate(numbers_in(part, column), part)
        rows.append((*group, len(part), mean.mean, *mean.t_interval(alpha)))
    return pd.DataFrame(rows, columns=[*keys, *columns])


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
    alpha, per_opening = alpha_of(confidence), []
    for table in (games, baseline):
        require(table, [], filled=OPENING)
        values = first_score(table) if column is None else numbers_in(table, column)
        per_opening.append(table[OPENING].assign(value=values).groupby(OPENING)["value"].agg(["sum", "size"]))
    if len({schema_of(games), schema_of(baseline)} - {None}) > 1:
        raise VenablesError("These tables are of different games, so they share no openings.")
    ours, theirs = per_opening[0].align(per_opening[1], join="inner", axis=0)
    if (shared := len(ours)) < 2:
        raise VenablesError(
            f"A paired difference needs two or more openings in both tables, and these share "
            f"{shared}. Simulate both with the same seed."
        )
    different_games = max((~is_repeat(marked(table))).sum() for table in (games, baseline))
    repeats = np.array([max(shared - different_games, 0)])
    units = Units(np.zeros(shared, int), np.ones(shared), np.ones(shared), repeats)
    difference = estimate_by_group(_linearized(ours) - _linearized(theirs), units)
    row = np.ravel([difference.openings, difference.mean, *difference.t_interval(alpha)])
    return pd.DataFrame([row], columns=["openings", "difference", "low", "high"]).astype({"openings": int})


def _linearized(openings: pd.DataFrame) -> Array:
    """A value for each opening, such that their mean is that of the games (the linearized ratio estimator).

    If all openings have equally many games, each value is simply the opening's own mean.
    """
    sums, sizes = openings["sum"].to_numpy(float), openings["size"].to_numpy(float)
    mean = sums.sum() / sizes.sum()
    values: Array = mean + (sums - mean * sizes) / sizes.mean()
    return values
