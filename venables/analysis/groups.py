"""The groups that `by=` makes of a table, and the tidy answer with rows for each."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from venables.analysis.clusters import Array
from venables.analysis.intervals import Estimate, estimate

# The columns of an answer. Each array has a value for each group.
Columns = Sequence[Array]


class Groups:
    """Of a table `with_clusters`, in the order in which they first appear. An empty table has none."""

    def __init__(self, table: pd.DataFrame, keys: list[str]) -> None:
        self._table = table
        self._group: Array = np.zeros(len(table), int)
        if keys:
            numbers = table.groupby(keys, observed=True, dropna=False, sort=False).ngroup()
            self._group, _ = pd.factorize(numbers)
        _, first_rows = np.unique(self._group, return_index=True)
        labels = table[keys].iloc[first_rows].astype(object)
        self._labels: list[list[Hashable]] = labels.where(labels.notna(), np.nan).to_numpy().tolist()
        self.sizes = np.bincount(self._group)

    def count(self, happened: "pd.Series[bool]") -> Array:
        return np.bincount(self._group, happened.to_numpy(bool)).astype(int)

    def estimate(self, values: "pd.Series[float] | pd.Series[bool]") -> Estimate:
        return estimate(values, self._table, self._group)

    def rows(self, columns: Columns, names: Iterable[str]) -> pd.DataFrame:
        """A row for each group: its keys, and then its values. `names` heads them all."""
        rows = [(*label, *values) for label, *values in zip(self._labels, *columns, strict=True)]
        return pd.DataFrame(rows, columns=list(names))

    def rows_for_each(self, cases: Mapping[str, Columns], names: Iterable[str]) -> pd.DataFrame:
        """A row for each group and case: the group's keys, the case, and then the values."""
        rows = [
            (*label, case, *(column[group] for column in columns))
            for group, label in enumerate(self._labels)
            for case, columns in cases.items()
        ]
        return pd.DataFrame(rows, columns=list(names))
