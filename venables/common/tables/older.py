"""Rows from before a rule was an option. They were played under its default."""

import numpy as np
import pandas as pd

from venables.common.options import options_of
from venables.common.tables.schema import Schema


def is_before(version: int, table: pd.DataFrame) -> "pd.Series[bool]":
    """Which rows have an older version of the format. Their cells may still be the text of a file."""
    if "format_version" not in table:
        return pd.Series(data=False, index=table.index)
    return (pd.to_numeric(table["format_version"], errors="coerce") < version).fillna(value=False)


def with_newer_rules(table: pd.DataFrame, schema: Schema) -> pd.DataFrame:
    """The table with those defaults in its gaps. A value that stands there is the user's own, and stays."""
    filled = {}
    for name, option in options_of(schema.rules).items():
        if name not in schema.added_in or not (is_older := is_before(schema.added_in[name], table)).any():
            continue
        cells = table[name] if name in table else pd.Series(np.nan, table.index)
        default = option.stored(option.default)
        if default is None:
            filled[name] = cells if cells.notna().any() else cells.astype("Int32")
        elif (gaps := is_older & cells.isna()).any():
            filled[name] = cells.astype(object).mask(gaps, default).infer_objects()
    return table.assign(**filled)
