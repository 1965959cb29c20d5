"""From the text of a CSV file's cells to their values."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import pandas as pd

from venables.common.checks import shown
from venables.common.tables import spellings
from venables.common.tables.columns import PLAYER_COLUMNS, RESULTS, SEATS, Column
from venables.common.tables.headings import our_columns
from venables.common.tables.older import is_before
from venables.common.tables.schema import Schema, game_of
from venables.common.tables.spellings import FLAG_WORDS, MISSING_MARKS
from venables.common.words import never_a_formula
from venables.errors import VenablesError

# The decimal marks that go with a separator, and the one that is meant where it could also mark thousands.
_DECIMAL_MARKS = {",": (".", "."), ";": (".,", ",")}
_ANY_MARK = (".,", None)
_NO_BREAK = "\N{NO-BREAK SPACE}"


def typed_table(texts: pd.DataFrame, separator: str, schemas: Sequence[Schema]) -> pd.DataFrame:
    schema, columns = game_of(texts, schemas), our_columns(texts, schemas)
    ours = pd.DataFrame(index=texts.index)
    marks_used: set[str] = set()
    player = partial(_player, schemas, {})
    # Players come last, since the other columns tell whether an NA is a name.
    for name in sorted(columns, key=lambda name: columns[name].kind == "player"):
        cells, column = texts[name], columns[name]
        if column.may_be_empty:
            marked = cells.isin(MISSING_MARKS)
            if column.kind == "player" and marked.any():
                marked &= ~_names_somebody(name, texts, ours, schema)
            marks_used.update(cells[marked].unique())
            cells = cells.mask(marked | (cells == ""))
        elif schema and name in schema.added_in:
            cells = cells.mask(is_before(schema.added_in[name], texts) & cells.isin(["", *MISSING_MARKS]))
        ours[name] = _our_column(name, cells, column, player)
    if schema and schema.check:
        schema.check(ours)
    table = {
        name: ours[name] if name in ours else _own_column(texts[name], separator, marks_used)
        for name in texts.columns
    }
    return pd.DataFrame(table, copy=False)


def _names_somebody(
    name: str, texts: pd.DataFrame, ours: pd.DataFrame, schema: Schema | None
) -> "pd.Series[bool]":
    """The rows in which a column of players cannot be empty, so that even NA is a name there."""
    won = ours["result"].isin(SEATS)
    if name not in PLAYER_COLUMNS:
        return won
    seat = PLAYER_COLUMNS.index(name)
    if schema and schema.seat_count in ours:
        return (ours[schema.seat_count] > seat).fillna(value=True).astype(bool)
    if name in PLAYER_COLUMNS[:2]:
        return pd.Series(data=True, index=texts.index)
    return ours["result"].isin(SEATS[seat:])


def _player(schemas: Sequence[Schema], seen: dict[str, str], text: str) -> str:
    """Names that differ only in how an accent or a space is encoded are one player's, as first `seen`."""
    if any(schema.is_built_in(text) for schema in schemas):
        return text.lower()
    name = never_a_formula(text)  # a spreadsheet may drop the guard
    return seen.setdefault(unicodedata.normalize("NFC", name).replace(_NO_BREAK, " "), name)


def _our_column(
    name: str, cells: "pd.Series[str]", column: Column, player: Callable[[str], str]
) -> "pd.Series[Any]":
    # How a cell is read, the column's type, and its type if it has gaps.
    readers: dict[str, tuple[Callable[[str], object], Any, Any]] = {
        "integer": (spellings.integer, "int64", "Int64"),
        "decimal": (spellings.decimal, float, float),
        "flag": (spellings.flag, bool, "boolean"),
        "word": (partial(spellings.word, column.words), object, object),
        "result": (partial(spellings.word, column.words or RESULTS), object, object),
        "player": (player, object, object),
    }
    if column.kind not in readers:
        return cells.str.replace(_NO_BREAK, " ")
    convert, whole, with_gaps = readers[column.kind]
    codes, different = pd.factorize(cells)
    values = []
    for text in different.tolist():
        try:
            if not text:
                raise VenablesError("Is the file cut off?")
            values.append(convert(text))
        except VenablesError as error:
            row, found = cells.index[cells == text][0], shown(text) if text else "empty"
            raise VenablesError(f"In row {row}, {name} is {found}. {error}") from None
    typed = pd.Series(values, dtype=with_gaps if cells.hasnans else whole)
    return typed.reindex(codes).set_axis(cells.index)


def _own_column(cells: "pd.Series[str]", separator: str, marks_used: Collection[str]) -> "pd.Series[Any]":
    """Numbers or flags, if each cell can be read only one way; otherwise the text as it stands."""
    values = cells.mask(cells.isin(["", *MISSING_MARKS]))
    filled = values.dropna()
    texts = cells.mask(cells.isin(["", *marks_used]))
    if filled.empty:
        return texts if texts.notna().any() else texts.astype(float)
    if _are_numbers(filled, separator):
        return pd.to_numeric(values.str.replace(",", "."))
    if filled.str.upper().isin(FLAG_WORDS).all():
        return values.str.upper().map(FLAG_WORDS).astype("boolean" if values.hasnans else "bool")
    return texts


def _are_numbers(filled: "pd.Series[str]", separator: str) -> bool:
    marks, usual = _DECIMAL_MARKS.get(separator, _ANY_MARK)
    for mark in marks:
        if filled.str.fullmatch(rf"-?(0|[1-9][0-9]{{0,17}})([{mark}][0-9]+)?((e[+-]|E-)[0-9]+)?").all():
            marked = filled[filled.str.contains(mark, regex=False)]
            may_be_thousands = marked.str.fullmatch(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}").all()
            return marked.empty or mark == usual or not may_be_thousands
    return False
