"""A row of results, as it comes back from a file."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from venables.common.files.reading import check_version
from venables.errors import VenablesError


class StoredRow:
    """Reads forgivingly: CSV and `concat` turn integers into floats, and gaps into NaN."""

    def __init__(self, row: Any, newest_version: int) -> None:
        if isinstance(row, pd.DataFrame) and len(row) == 1:
            row = row.iloc[0]
        elif isinstance(row, tuple) and hasattr(row, "_asdict"):
            row = row._asdict()
        if not isinstance(row, pd.Series | Mapping):
            raise VenablesError(f"Expected one row, such as games.iloc[0], not a {type(row).__name__}.")
        self._row = dict(row)
        check_version(self["format_version"], newest_version, "table of results")

    def optional(self, column: str) -> Any:
        return self[column] if column in self._row else None

    def __getitem__(self, column: str) -> Any:
        if column not in self._row:
            raise VenablesError(
                f"The row has no column {column!r}. Keep every column that simulate gives. "
                "Or is it a row of the other game?"
            )
        value = self._row[column]
        if pd.isna(value) or value == "":
            return None
        value = value.item() if isinstance(value, np.generic) else value
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def confirm(self, rebuilt: Mapping[str, object]) -> None:
        for column, value in rebuilt.items():
            if self[column] != value:
                raise VenablesError(
                    f"Game {self['game']} of seed {self['seed']} does not come out as its row says: "
                    f"{column} is {value!r}, not {self[column]!r}. "
                    "The row was edited, or a player has changed since."
                )
