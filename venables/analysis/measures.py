"""Measures of a game's quality, after those of the Ludii general game system."""

import numpy as np
import pandas as pd

from venables.analysis.clusters import Array
from venables.analysis.frames import By, alpha_of, first_score, group_keys, require
from venables.analysis.groups import Groups
from venables.analysis.intervals import Estimate
from venables.analysis.pooling import pooled, warn_of_mixed_rules
from venables.errors import VenablesError

_COLUMNS = ["measure", "value", "low", "high"]
_SHARES = {"first_player_advantage": "first", "drawishness": "draw", "timeouts": "unfinished"}
_TURN_COLUMNS = [
    "row",
    "turn",
    "side",
    "captures",
    "sacrifices",
    "first_pieces",
    "second_pieces",
    "game",
    "seed",
]


def quality(
    games: pd.DataFrame, turns: pd.DataFrame | None = None, *, by: By = None, confidence: float = 0.95
) -> pd.DataFrame:
    """A row for each group and measure. The last two measures need `turns=vn.turns(games)`.

    - first_player_advantage, drawishness, timeouts: the share of games won by the first side, drawn, cut off.
      The first counts wins only, where Ludii counts a draw as half.
    - balance: 1 minus the gap between the two sides' win rates.
    - lead_changes: the share of a game's turns that begin with another leader (first, second or neither)
      than the turn before.
    - drama: how far the eventual winner trails, averaged over the turns. With no winner, both sides count.

    A side's evaluation, for those two, is its share of the pieces on the board as a turn begins.

    Args:
        games: A table from `simulate`.
        turns: `vn.turns(games)`, for the last two measures.
        by: A column, or a list of columns, to group the games by.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> list(analysis.quality(games).measure)
        ['first_player_advantage', 'drawishness', 'timeouts', 'balance']
    """
    keys, alpha = group_keys(by, _COLUMNS), alpha_of(confidence)
    require(games, keys)
    table = pooled(games).assign(_score=first_score(games)).reset_index(drop=True)
    warn_of_mixed_rules(table, keys)
    groups, measured = Groups(table, keys), {}
    for measure, result in _SHARES.items():
        share = groups.estimate(table["result"] == result)
        measured[measure] = (share.mean, *share.wilson_interval(alpha))
    measured["balance"] = _balance(groups.estimate(table["_score"]), alpha)
    if turns is not None:
        for name, values in _lead_measures(table, turns).items():
            mean = groups.estimate(values)
            low, high = mean.t_interval(alpha)
            measured[str(name)] = (mean.mean, low.clip(min=0), high.clip(max=1))
    return groups.rows_for_each(measured, [*keys, *_COLUMNS])


def _balance(score: Estimate, alpha: float) -> tuple[Array, Array, Array]:
    """Its value and interval, from those of the gap between the two sides' win rates."""
    low, high = (2 * bound - 1 for bound in score.wilson_interval(alpha))
    widest, narrowest = np.maximum(-low, high), np.maximum(low, -high).clip(min=0)
    return 1 - abs(2 * score.mean - 1), 1 - widest, 1 - narrowest


def _lead_measures(games: pd.DataFrame, turns: pd.DataFrame) -> pd.DataFrame:
    """Each game's lead changes and drama."""
    require(games, ["seed", "game", "turns"])
    require(turns, [], filled=_TURN_COLUMNS)
    turns = turns.sort_values(["row", "turn"], ignore_index=True)
    row = turns["row"].to_numpy(int)
    expected = games.loc[games.index.repeat(games["turns"].astype(int)), ["seed", "game"]]
    if not (np.array_equal(expected.index, row) and np.array_equal(expected, turns[["seed", "game"]])):
        raise VenablesError("These are not the turns of these games. Pass turns=vn.turns(games).")

    moves_first = turns["side"] == "first"
    first = turns["first_pieces"] + turns["sacrifices"].where(moves_first, turns["captures"])
    second = turns["second_pieces"] + turns["captures"].where(moves_first, turns["sacrifices"])
    lead = (first - second) / (first + second)
    changed = pd.Series(np.sign(lead)).groupby(row).diff().fillna(0) != 0
    score = games["_score"].to_numpy()[row]
    behind = score * (-lead).clip(lower=0) + (1 - score) * lead.clip(lower=0)
    per_turn = pd.DataFrame({"lead_changes": changed, "drama": behind})
    return per_turn.groupby(row).mean().reindex(games.index, fill_value=0)
