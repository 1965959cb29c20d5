"""The cells of a CSV file of results, as text, each under the header that stands above it."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
import pandas as pd

from venables.common.tables.columns import RESULTS, shared_columns
from venables.common.tables.headings import column_names
from venables.common.tables.schema import Schema, best_match
from venables.errors import VenablesError

_MAX_TITLE_ROWS = 50
_MAX_HEADER_LENGTH = 10_000
_MAX_HEADERS = 100
_SEPARATORS = ",;\t|"
_USUAL_COLUMNS = ("seed", "game", "first_player")
# What a user's column holds in the row of a repeated header: nothing, a number or a formula's error.
_NO_HEADING = re.compile(r"[\W\d]*|#.*")

Header = tuple[str, ...]


class Cells(NamedTuple):
    """`texts` has the file's row numbers for its index, and gaps where a header lacks a column."""

    texts: pd.DataFrame
    separator: str


def read_cells(file: Path, encoding: str, schemas: Sequence[Schema]) -> Cells:
    known = {name for schema in schemas for name in schema.columns} - {"result"}
    with file.open(encoding=encoding) as text:
        line, separator = _first_header(text, known)
        rows = _rows(text, line, separator)
    parts = _by_header(rows, known, schemas)
    named = []
    for header, part in parts.items():
        keys = [_key(heading) for heading in header]
        names = column_names(header, keys, best_match(keys, schemas))
        named.append(part.set_axis(names, axis=1).drop(columns="", errors="ignore"))
    return Cells(pd.concat(named).sort_index(), separator)


def _key(heading: str) -> str:
    return "_".join(heading.lower().split())


def _is_header(cells: Iterable[str], others: Collection[str]) -> bool:
    keys = set(map(_key, cells))
    return "result" in keys and not keys.isdisjoint(others)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:_MAX_HEADER_LENGTH]], delimiter=separator, skipinitialspace=True), [])


def _first_header(text: TextIO, known: Collection[str]) -> tuple[int, str]:
    """Its line number, and the separator."""
    top = list(islice(iter(lambda: text.readline(_MAX_HEADER_LENGTH), ""), _MAX_TITLE_ROWS + 1))
    for others in (_USUAL_COLUMNS, known):
        for number, line in enumerate(top, start=1):
            for separator in _SEPARATORS:
                if _is_header(_split(line, separator), others):
                    return number, separator
    raise VenablesError(
        f"It has no header with the columns 'game' and 'result', below at most {_MAX_TITLE_ROWS} rows."
    )


def _from_line(text: TextIO, line: int) -> TextIO:
    text.seek(0)
    for _ in range(line - 1):
        text.readline(_MAX_HEADER_LENGTH)
    return text


def _rows(text: TextIO, line: int, separator: str) -> pd.DataFrame:
    """Every row from the first header on that is not empty, as wide as the widest header."""
    try:
        first = next(csv.reader(_from_line(text, line), delimiter=separator, skipinitialspace=True))
        later = (_split(row, separator) for row in text if "result" in row.lower())
        width = max([len(first), *(len(row) for row in later if "result" in map(_key, row))])
        rows = pd.read_csv(
            _from_line(text, line),
            sep=separator,
            names=list(range(width)),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except (csv.Error, pd.errors.ParserError) as error:
        raise VenablesError(
            f"It is damaged or cut off (lines count from the header): {str(error).strip()}"
        ) from None
    rows = rows.set_axis(rows.index + line).fillna("").apply(lambda column: column.str.strip())
    filled: pd.DataFrame = rows[(rows != "").any(axis=1)]
    return filled


def _by_header(
    rows: pd.DataFrame, known: Collection[str], schemas: Sequence[Schema]
) -> dict[Header, pd.DataFrame]:
    """The rows under each different header, as in files that were pasted together."""
    header: Header = tuple(rows.iloc[0])
    starts = {0: header}
    says_result = rows.apply(lambda column: column.str.lower() == "result").any(axis=1)
    places = np.flatnonzero(says_result)[1:]
    for place, cells in zip(places.tolist(), rows.iloc[places].to_numpy().tolist(), strict=True):
        if _is_header(cells, known) and not _is_game(cells, header):
            starts[place] = header = _repeated_header(cells, header, schemas)
    under = defaultdict(list)
    for (start, header), end in zip(starts.items(), [*list(starts)[1:], len(rows)], strict=True):
        under[header].append(np.arange(start + 1, end))
    if len(under) > _MAX_HEADERS:
        raise VenablesError(f"It has more different headers than the limit of {_MAX_HEADERS}.")
    return {header: rows.iloc[np.concatenate(runs)] for header, runs in under.items()}


def _is_game(cells: Sequence[str], header: Header) -> bool:
    pairs = zip(header, cells, strict=True)
    return any(_key(heading) == "result" and cell.lower() in RESULTS for heading, cell in pairs)


def _repeated_header(cells: Sequence[str], above: Header, schemas: Sequence[Schema]) -> Header:
    """A column that was added to the whole sheet has its heading at the top only."""
    # A file that was appended brings its byte order mark, which also hides the quotes after it.
    headings = [cell.lstrip("\N{BYTE ORDER MARK}").strip('"') for cell in cells]
    keys = list(map(_key, headings))
    schema = best_match(keys, schemas)
    taken = {*keys, *(schema.columns if schema else shared_columns())} - {""}
    return tuple(
        earlier if _NO_HEADING.fullmatch(heading) and _key(earlier) not in taken else heading
        for heading, earlier in zip(headings, above, strict=True)
    )
