"""A table of games from Parquet, or from CSV as a spreadsheet may have saved it again."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow.parquet
from pandas.api.types import infer_dtype, is_numeric_dtype

from venables.common.checks import shown
from venables.common.files.paths import PathLike, as_path
from venables.common.files.reading import check_version, located, read_errors
from venables.common.tables.columns import RESULTS, Column
from venables.common.tables.csv_cells import read_cells
from venables.common.tables.csv_values import typed_table
from venables.common.tables.headings import column_names, our_columns
from venables.common.tables.older import with_newer_rules
from venables.common.tables.schema import Schema, best_match, game_of, possible_results
from venables.common.words import listed
from venables.errors import VenablesError

MAX_BYTES = 4 * 2**30
_NOT_A_TABLE = "is not Parquet, or CSV in UTF-8 or UTF-16, or it is cut off. Save it as CSV UTF-8."


def read_table(path: PathLike, schemas: Sequence[Schema]) -> pd.DataFrame:
    """The results of any of these games, with their types restored."""
    file = as_path(path)
    with read_errors(file, _NOT_A_TABLE), located(str(file)):
        if file.stat().st_size > MAX_BYTES:
            raise VenablesError(f"It is larger than the limit of {MAX_BYTES // 2**30} GB.")
        with file.open("rb") as opened:
            start = opened.read(4)
        table = (
            _parquet(file, schemas) if start == b"PAR1" else _csv(file, json.detect_encoding(start), schemas)
        )
        schema = game_of(table, schemas)
        columns = our_columns(table, schemas)
        if not schema:
            _check_rows_are_games(table, list(columns))
        newest = max(known.version for known in ([schema] if schema else schemas))
        versions = table["format_version"].dropna().unique().tolist() if "format_version" in table else ()
        for version in versions:
            check_version(version, newest, "table of results")
        if schema:
            table = with_newer_rules(table, schema)
        return with_categories(table, columns, possible_results(columns, schema))


def _csv(file: Path, encoding: str, schemas: Sequence[Schema]) -> pd.DataFrame:
    return typed_table(*read_cells(file, encoding, schemas), schemas).reset_index(drop=True)


def _parquet(file: Path, schemas: Sequence[Schema]) -> pd.DataFrame:
    try:
        with pyarrow.parquet.ParquetFile(file) as opened:  # pandas would refuse two columns of one name
            stored = opened.read()
        headings = stored.column_names
        names = column_names(headings, headings, best_match(headings, schemas))
        table: pd.DataFrame = (stored if names == headings else stored.rename_columns(names)).to_pandas()
    except (MemoryError, VenablesError):
        raise
    except Exception as error:  # damage to the notes that pandas keeps in the file can raise anything
        raise VenablesError(f"This Parquet file is damaged or cut off: {error}") from None
    if "result" not in table:
        raise VenablesError("This table has no column 'result'.")
    if len(unknown := table["result"][~table["result"].isin(RESULTS)]):
        raise VenablesError(f"A result must be {listed(RESULTS, 'or')}, not {shown(unknown.iloc[0])}.")
    return table


def _check_rows_are_games(table: pd.DataFrame, ours: list[str]) -> None:
    """Counted as games, turns and counts would give wrong rates."""
    numbers = [name for name in ("turn", "games") if name in table and is_numeric_dtype(table[name])]
    if "turn" in numbers and table.duplicated(ours).any():
        raise VenablesError("Each of its rows is a turn, not a game. Read it with pandas.")
    if "games" in numbers and "game" not in table:
        raise VenablesError("Each of its rows is a count of games, not a game. Read it with pandas.")


def with_categories(table: pd.DataFrame, columns: Mapping[str, Column], results: list[str]) -> pd.DataFrame:
    """As `simulate` has them: the name columns share one type, so that they can be compared."""
    shared = {"player": [], "result": list(results)}
    kinds = {
        name: column.kind
        for name, column in columns.items()
        if column.kind in (*shared, "word", "text") and _holds_text(table[name])
    }
    for name, kind in kinds.items():
        if kind in shared:
            shared[kind] += _words_in(table[name])
    for name, kind in kinds.items():
        cells = table[name].astype("category")
        words = shared.get(kind, cells.cat.categories)
        table[name] = cells.cat.set_categories(pd.Index(words, dtype=str).unique())
    return table


def _holds_text(column: "pd.Series[str]") -> bool:
    values = column.cat.categories if isinstance(column.dtype, pd.CategoricalDtype) else column
    return bool(column.isna().all()) or infer_dtype(values, skipna=True) == "string"


def _words_in(column: "pd.Series[str]") -> list[str]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return list(column.cat.categories)
    return list(column.dropna().unique())
