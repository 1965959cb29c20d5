"""Checks on the tables that the analysis functions are given."""

import numbers
from collections.abc import Iterable, Sequence

import pandas as pd

from venables._checks import shown
from venables._words import counted, listed
from venables.errors import VenablesError

RESULTS = ("first", "second", "draw", "unfinished")

By = str | Sequence[str] | None


def require(table: object, columns: Iterable[str], *, filled: Iterable[str] = ()) -> None:
    """The table must have `columns`, and also `filled` with a value in every row."""
    if not isinstance(table, pd.DataFrame):
        raise VenablesError(f"Expected a DataFrame, not {shown(table)}.")
    if missing := [repr(column) for column in (*columns, *filled) if column not in table.columns]:
        present = ", ".join(map(str, table.columns)) or "none"
        raise VenablesError(f"The table has no column {listed(missing, 'or')}. Its columns are: {present}.")
    for column in filled:
        if gaps := int(table[column].isna().sum()):
            raise VenablesError(f"The column {column!r} is empty in {counted(gaps, 'row')}.")


def group_keys(by: By, taken: Iterable[str] = ()) -> list[str]:
    keys = [] if by is None else list(by) if isinstance(by, list | tuple) else [by]
    if not all(isinstance(key, str) for key in keys):
        raise VenablesError(f"by must be a column's name or a list of names, not {shown(by)}.")
    if clash := set(map(str, keys)) & set(taken):
        raise VenablesError(f"Cannot group by {min(clash)!r}: the answer has a column of that name.")
    return list(dict.fromkeys(map(str, keys)))


def alpha_of(confidence: object) -> float:
    if not isinstance(confidence, numbers.Real) or not 0 < float(confidence) < 1:
        raise VenablesError(f"confidence must lie between 0 and 1, such as 0.95, not {shown(confidence)}.")
    return 1 - float(confidence)
