"""A table of games from Parquet, or from CSV as a spreadsheet may have saved it again."""

import csv
import json
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from venables.common.checks import shown
from venables.common.description import (
    DRAW,
    SEATS,
    UNFINISHED,
    Column,
    Description,
    possible_results,
    shared_columns,
)
from venables.common.files.paths import PathLike, as_path
from venables.common.files.reading import check_version, located, read_errors
from venables.common.words import listed
from venables.errors import VenablesError

MAX_BYTES = 4 * 2**30
_MAX_TITLE_ROWS = 50
_NOT_A_TABLE = "is not Parquet, or CSV in UTF-8 or UTF-16, or it is cut off. Save it as CSV UTF-8."
_RESULTS = (*SEATS, DRAW, UNFINISHED)


def read_table(path: PathLike, games: Sequence[Description]) -> pd.DataFrame:
    """The results of any of these games, with their types restored."""
    file = as_path(path)
    with read_errors(file, _NOT_A_TABLE), located(str(file)):
        if file.stat().st_size > MAX_BYTES:
            raise VenablesError(f"It is larger than the limit of {MAX_BYTES // 2**30} GB.")
        with file.open("rb") as opened:
            start = opened.read(4)
        table = _parquet(file, games) if start == b"PAR1" else _csv(file, json.detect_encoding(start), games)
        newest = max(game.results_version for game in [g for g in games if g.wrote(table.columns)] or games)
        for version in table["format_version"].unique().tolist() if "format_version" in table else ():
            check_version(version, newest, "table of results")
        return table


def _parquet(file: Path, games: Sequence[Description]) -> pd.DataFrame:
    try:
        table = pd.read_parquet(file)
    except MemoryError:
        raise
    except Exception as error:  # damage to the notes that pandas keeps in the file can raise anything
        raise VenablesError(f"This Parquet file is damaged or cut off: {error}") from None
    _check_columns(list(table), games)
    if len(unknown := table["result"][~table["result"].isin(_RESULTS)]):
        raise VenablesError(f"A result must be {listed(_RESULTS, 'or')}, not {shown(unknown.iloc[0])}.")
    return table


def _check_columns(names: list[Any], games: Sequence[Description]) -> None:
    if "result" not in names:
        raise VenablesError("This table has no column 'result'.")
    for name in filter(None, names):
        if names.count(name) > 1:
            raise VenablesError(f"It has {names.count(name)} columns named {name!r}. Keep one.")
    if any(game.wrote(names) for game in games):
        return
    # Counted as games, such rows would give wrong rates.
    if "turn" in names or ("games" in names and "game" not in names):
        kind = "a turn" if "turn" in names else "a count of games"
        raise VenablesError(f"Each of its rows is {kind}, not a game. Read it with pandas.")


def _key(heading: str) -> str:
    return "_".join(heading.lower().split())


def _header(file: Path, encoding: str) -> tuple[int, str, list[str]]:
    """The header's line number, the separator, and the column names."""
    with file.open(encoding=encoding) as text:
        for number, line in enumerate(
            islice(iter(lambda: text.readline(10_000), ""), _MAX_TITLE_ROWS + 1), start=1
        ):
            for separator in ",;\t|":
                names = [
                    _key(name)
                    for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                ]
                if "result" in names and {"seed", "game", "first_player"} & set(names):
                    return number, separator, names
    raise VenablesError(
        f"It has no header with the columns 'game' and 'result', below at most {_MAX_TITLE_ROWS} rows."
    )


def _csv(file: Path, encoding: str, games: Sequence[Description]) -> pd.DataFrame:
    line, separator, names = _header(file, encoding)
    _check_columns(names, games)
    writers = [game for game in games if game.wrote(names)]
    game = writers[0] if writers else None
    if len(writers) > 1:
        raise VenablesError("It has the columns of both games. Save each game's rows apart.")
    try:
        with file.open(encoding=encoding) as text:
            for _ in range(line - 1):
                text.readline()
            cells = pd.read_csv(
                text,
                sep=separator,
                header=None,
                dtype=str,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
    except pd.errors.ParserError as error:
        raise VenablesError(
            f"It is damaged or cut off (lines count from the header): {str(error).strip()}"
        ) from None
    cells = cells.set_axis(cells.index + line).iloc[1:].fillna("").apply(lambda column: column.str.strip())
    repeats_header = cells[names.index("result")].str.lower() == "result"  # as in two files pasted together
    cells = cells[(cells != "").any(axis=1) & ~repeats_header]
    columns = game.columns if game else shared_columns()
    table = pd.DataFrame(index=cells.index)
    for place, name in enumerate(names):
        if name in columns:
            table[name] = _column(name, cells[place], columns[name], games)
        elif name:
            table[name] = _own_column(cells[place], separator)
    if game and game.check_table:
        game.check_table(table)
    return _with_categories(table.reset_index(drop=True), columns, possible_results(names, game))


def _own_column(cells: "pd.Series[str]", separator: str) -> "pd.Series[Any]":
    """Numbers, if each cell can be read only one way; otherwise the text as it stands."""
    texts, filled = cells.mask(cells == ""), cells[cells != ""]
    plain = filled.str.fullmatch(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?(e[+-][0-9]+)?").all()
    # Where commas do not separate, a point may mark thousands.
    doubtful = separator != "," and filled.str.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}").any()
    return pd.to_numeric(texts) if plain and not doubtful else texts


def _column(
    name: str, cells: "pd.Series[str]", column: Column, games: Sequence[Description]
) -> "pd.Series[Any]":
    def player(text: str) -> str:
        return text.lower() if any(game.roster.is_built_in(text) for game in games) else text

    readers: dict[str, tuple[Callable[[str], object], type]] = {
        "integer": (_integer, np.int64),
        "decimal": (_decimal, float),
        "flag": (_flag, bool),
        "word": (_one_of(*column.words) if column.words else str.lower, object),
        "result": (_one_of(*column.words or _RESULTS), object),
        "player": (player, object),
    }
    if column.kind not in readers:
        return cells.mask(cells == "")
    convert, dtype = readers[column.kind]
    codes, texts_seen = pd.factorize(cells)
    values = []
    for text in texts_seen:
        try:
            values.append(None if column.may_be_empty and not text else convert(text))
        except VenablesError as error:
            problem = f"is {shown(text)}. {error}" if text else "is empty. Is the file cut off?"
            raise VenablesError(f"In row {cells.index[cells == text][0]}, {name} {problem}") from None
    return pd.Series(np.array(values, dtype)[codes], index=cells.index)


def _integer(text: str) -> int:
    # Three zeros after a mark could be thousands or decimals, so only one or two are taken as decimals.
    match = re.fullmatch(r"([+-]?[0-9]{1,19})(?:[.,]00?)?", text)
    if not match or abs(int(match[1])) >= 2**63:
        raise VenablesError("Save it as a plain whole number, with no separators or exponent.")
    return int(match[1])


def _decimal(text: str) -> float:
    if not re.fullmatch(r"[+-]?[0-9]{1,15}([.,][0-9]{1,2})?", text):
        raise VenablesError("Save it as a plain number, with at most two decimals and no separators.")
    return float(text.replace(",", "."))


def _flag(text: str) -> bool:
    return _one_of("true", "false", "1", "0")(text) in ("true", "1")


def _one_of(*options: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text.lower() not in options:
            raise VenablesError(f"It must be {listed(options, 'or')}.")
        return text.lower()

    return convert


def _with_categories(table: pd.DataFrame, columns: Mapping[str, Column], results: list[str]) -> pd.DataFrame:
    """As `simulate` has them: the name columns share one type, so that they can be compared."""
    kinds = {name: columns[name].kind for name in columns if name in table}
    names = [
        name for column in kinds if kinds[column] == "player" for name in table[column].dropna().unique()
    ]
    types: dict[str, Any] = {
        "player": pd.CategoricalDtype(pd.Index(names, dtype=str).unique()),
        "result": pd.CategoricalDtype(list(dict.fromkeys([*results, *table["result"].unique()]))),
        "word": "category",
        "text": "category",
    }
    return table.astype({name: types[kind] for name, kind in kinds.items() if kind in types})
