"""`vn.read_results`: a table of games from Parquet, or from CSV as a spreadsheet may have saved it again."""

import csv
import json
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from venables.classic.simulation.series import FORMAT_VERSION
from venables.common.checks import BUILT_IN_PLAYER, shown
from venables.common.files.paths import PathLike, as_path
from venables.common.files.reading import check_version, located, read_errors
from venables.common.runs.results import REASONS, RESULTS, SEATS, possible_results
from venables.common.words import listed
from venables.errors import VenablesError

MAX_BYTES = 4 * 2**30
_MAX_TITLE_ROWS = 50
_NOT_A_TABLE = "is not Parquet, or CSV in UTF-8 or UTF-16, or it is cut off. Save it as CSV UTF-8."
_RESULTS = tuple(dict.fromkeys((*SEATS, *RESULTS)))
_NAMES = [*(f"{seat}_player" for seat in SEATS), "winner"]
_INTEGERS = """seed game opening points turns moves longest_turn first_captures second_captures
first_sacrifices second_sacrifices pieces max_turns max_moves checksum format_version rounds displaced center
owned_weight displaced_weight turn_cost players max_rounds"""
_FLAGS = "icc_wraps diagonals sides_only supply defense diceless"


def read_results(path: PathLike) -> pd.DataFrame:
    """The games of either game's `simulate`, from a file, with their types restored.

    CSV may have any of the usual separators, rows above the header, empty rows and other letter case.
    """
    file = as_path(path)
    with read_errors(file, _NOT_A_TABLE), located(str(file)):
        if file.stat().st_size > MAX_BYTES:
            raise VenablesError(f"It is larger than the limit of {MAX_BYTES // 2**30} GB.")
        with file.open("rb") as opened:
            start = opened.read(4)
        table = _parquet(file) if start == b"PAR1" else _csv(file, json.detect_encoding(start))
        for version in table["format_version"].unique().tolist() if "format_version" in table else ():
            check_version(version, FORMAT_VERSION, "table of results")
        return table


def _parquet(file: Path) -> pd.DataFrame:
    try:
        table = pd.read_parquet(file)
    except MemoryError:
        raise
    except Exception as error:  # damage to the notes that pandas keeps in the file can raise anything
        raise VenablesError(f"This Parquet file is damaged or cut off: {error}") from None
    _check_columns(list(table))
    if len(unknown := table["result"][~table["result"].isin(_RESULTS)]):
        raise VenablesError(f"A result must be {listed(_RESULTS, 'or')}, not {shown(unknown.iloc[0])}.")
    return table


def _check_columns(names: list[Any]) -> None:
    if "result" not in names:
        raise VenablesError("This table has no column 'result'.")
    for name in filter(None, names):
        if names.count(name) > 1:
            raise VenablesError(f"It has {names.count(name)} columns named {name!r}. Keep one.")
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


def _csv(file: Path, encoding: str) -> pd.DataFrame:
    line, separator, names = _header(file, encoding)
    _check_columns(names)
    if "rounds" in names and "moves" in names:
        raise VenablesError("It has the columns of both Venables and Tirnoval. Save each game's rows apart.")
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
    table = pd.DataFrame(
        {name: _column(name, cells[place], separator) for place, name in enumerate(names) if name}
    )
    if "cursor_path" in table and "moves" in table:
        _check_paths(table)
    return _with_categories(table.reset_index(drop=True))


def _check_paths(table: pd.DataFrame) -> None:
    """This column comes last, so nothing after it would show that it is cut short."""
    paths = table["cursor_path"]
    due = paths.notna()
    for column in table.columns.intersection(_NAMES):
        due |= table[column].isin(
            [n for n in table[column].dropna().unique() if not BUILT_IN_PLAYER.fullmatch(n)]
        )
    for row in table.index[due & (paths.fillna("").astype(str).str.len() != table["moves"])]:
        raise VenablesError(f"In row {row}, cursor_path lacks a letter for each move. Is the file cut off?")


def _own_column(cells: "pd.Series[str]", separator: str) -> "pd.Series[Any]":
    """Numbers, if each cell can be read only one way; otherwise the text as it stands."""
    texts, filled = cells.mask(cells == ""), cells[cells != ""]
    plain = filled.str.fullmatch(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?(e[+-][0-9]+)?").all()
    # Where commas do not separate, a point may mark thousands.
    doubtful = separator != "," and filled.str.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}").any()
    return pd.to_numeric(texts) if plain and not doubtful else texts


def _column(name: str, cells: "pd.Series[str]", separator: str) -> "pd.Series[Any]":
    if name in ("start", "board", "cursor_path"):
        return cells.mask(cells == "")
    kind = _KINDS.get(name)
    if kind is None:
        return _own_column(cells, separator)
    convert, dtype = kind
    codes, texts_seen = pd.factorize(cells)
    values = []
    for text in texts_seen:
        try:
            values.append(convert(text))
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


def _or_missing(convert: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: convert(text) if text else None


def _name(text: str) -> str:
    return text.lower() if BUILT_IN_PLAYER.fullmatch(text) else text


_KINDS: dict[str, tuple[Callable[[str], object], type]] = {
    **dict.fromkeys(_INTEGERS.split(), (_integer, np.int64)),
    **dict.fromkeys(_FLAGS.split(), (_flag, bool)),
    **dict.fromkeys(_NAMES, (_or_missing(_name), object)),
    **dict.fromkeys(("duels", "colors"), (str.lower, object)),
    "coloring": (_one_of("distinct", "free"), object),
    "reason": (_one_of(*REASONS), object),
    "result": (_one_of(*_RESULTS), object),
    "captured_first": (_or_missing(_one_of("first", "second")), object),
    "score": (_or_missing(_decimal), float),
}


def _with_categories(table: pd.DataFrame) -> pd.DataFrame:
    """As `simulate` has them: the name columns share one type, so that they can be compared."""
    named = [column for column in _NAMES if column in table]
    names = pd.Index(
        [name for column in named for name in table[column].dropna().unique()], dtype=str
    ).unique()
    results = pd.CategoricalDtype(
        list(dict.fromkeys([*possible_results(table.columns), *table["result"].unique()]))
    )
    types: dict[str, Any] = dict.fromkeys(named, pd.CategoricalDtype(names))
    types |= dict.fromkeys(("result", "captured_first"), results)
    types |= dict.fromkeys(("coloring", "duels", "reason", "colors", "start", "board"), "category")
    return table.astype({column: dtype for column, dtype in types.items() if column in table})
