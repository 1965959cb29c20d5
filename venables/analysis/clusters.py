"""Which rows of a table are no independent evidence: those that share an opening, and those that repeat.

The games of one opening are a cluster, as in cluster sampling.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from venables.analysis.games import schema_of

Array = NDArray[Any]

# The columns that name an opening.
OPENING = ["seed", "opening"]
# What `with_clusters` adds: a number for each opening, and a digest of each game that may be a repeat.
CLUSTER, DIGEST = "_cluster", "_digest"
_CANNOT_REPEAT = 0


def with_clusters(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(**{CLUSTER: _openings(table), DIGEST: _digests(table)})


def _openings(table: pd.DataFrame) -> Array:
    """A row that does not say which opening or game it belongs to stands alone."""
    alone = -1 - np.arange(len(table))
    # A table of turns may know its games only by their rows.
    for names in (OPENING, ["seed", "game"], *([["row"]] if "turn" in table else [])):
        if set(names) <= set(table.columns):
            numbers = table.groupby(names, sort=False, observed=True).ngroup()
            return np.where(numbers.isna(), alone, numbers).astype(np.int64)
    return alone


def _digests(table: pd.DataFrame) -> Array:
    """Where the seed deals nothing, players with little chance of their own play one game over and over."""
    digests, schema = np.full(len(table), _CANNOT_REPEAT, np.uint64), schema_of(table)
    if "game_digest" in table:  # a table of turns, moves or positions
        digests[:] = table["game_digest"].fillna(_CANNOT_REPEAT)
    elif schema and schema.undealt in table:
        undealt = (table[schema.undealt].notna() & ~table[schema.undealt].isin([False, ""])).to_numpy()
        figures = table.loc[undealt, table.columns.isin(["result", *schema.own_columns])]
        digests[undealt] = pd.util.hash_pandas_object(figures, index=False)
    return digests


def repeatable(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """The digests in each group of a table `with_clusters`, with the number of `_rows` that have each."""
    rows = table.loc[table[DIGEST] != _CANNOT_REPEAT, [*keys, DIGEST]]
    return rows.groupby([*keys, DIGEST], observed=True, dropna=False).size().reset_index(name="_rows")


def is_repeat(table: pd.DataFrame, group: Array | int = 0) -> Array:
    """Which rows of a table `with_clusters` are the same game as an earlier one of their group."""
    digests = table[DIGEST].to_numpy()
    repeats: Array = digests != _CANNOT_REPEAT
    if repeats.any():
        repeats &= pd.DataFrame({"digest": digests, "group": group}).duplicated().to_numpy()
    return repeats


def different_games(table: pd.DataFrame) -> int:
    digests = _digests(table)
    repeatable = digests[digests != _CANNOT_REPEAT]
    return len(table) - len(repeatable) + len(np.unique(repeatable))


@dataclass
class Clusters:
    """Openings: the `group` of each, its number of `rows`, and the `count` of openings just like it.

    `repeats` counts, for each group, the rows that are the same game as another.
    """

    group: Array
    rows: Array
    count: Array
    repeats: Array

    def total(self, values: Array | int) -> Array:
        """The sum over each group's openings."""
        return np.bincount(self.group, values * self.count, len(self.repeats))
