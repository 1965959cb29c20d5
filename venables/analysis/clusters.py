"""Which rows of a table are no independent evidence: those that share an opening.

The games of one opening are a cluster, as in cluster sampling. Games of different openings are independent
draws, even if they come out alike.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]

# The columns that name an opening.
OPENING = ["seed", "opening"]
# What `with_clusters` adds: a number for each opening.
CLUSTER = "_cluster"


def with_clusters(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(**{CLUSTER: _openings(table)})


def _openings(table: pd.DataFrame) -> Array:
    """A row that does not say which opening or game it belongs to stands alone."""
    alone = -1 - np.arange(len(table))
    # A table of turns may know its games only by their rows.
    for names in (OPENING, ["seed", "game"], *([["row"]] if "turn" in table else [])):
        if set(names) <= set(table.columns):
            numbers = table.groupby(names, sort=False, observed=True).ngroup()
            return np.where(numbers.isna(), alone, numbers).astype(np.int64)
    return alone


@dataclass
class Clusters:
    """Openings: the `group` of each, its number of `rows`, and the `count` of openings just like it."""

    group: Array
    rows: Array
    count: Array

    def total(self, values: Array | int) -> Array:
        """The sum over each group's openings."""
        return np.bincount(self.group, values * self.count)
