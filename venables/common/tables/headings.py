"""Which columns of a table are those of `simulate`, and which a user has added."""

import re
from collections.abc import Sequence
from itertools import count

import pandas as pd

from venables.common.tables.columns import PLAYER_COLUMNS, Column, shared_columns
from venables.common.tables.schema import Schema, game_of, seats_in
from venables.common.tables.spellings import MISSING_MARKS
from venables.errors import VenablesError


def column_names(headings: Sequence[str], keys: Sequence[str], schema: Schema | None) -> list[str]:
    """A name of its own for each column that has a heading. `keys` are the names that the headings ask for.

    Where several ask for the same name, the others keep their headings, or get a number as in pandas.
    """
    order = [name for name in (schema.columns if schema else shared_columns()) if name in keys]
    holders = {key: keys.index(key) for key in keys}
    holders |= {key: _place_of_ours(key, headings, keys, order) for key in order if keys.count(key) > 1}
    names, taken = [], set(keys)
    for place, (heading, key) in enumerate(zip(headings, keys, strict=True)):
        name = heading
        numbered = (f"{key}.{number}" for number in count(1))
        if holders[key] == place or not key:
            name = key
        elif heading in taken:
            name = next(free for free in numbered if free not in taken)
        names.append(name)
        taken.add(name)
    return names


def _place_of_ours(key: str, headings: Sequence[str], keys: Sequence[str], order: list[str]) -> int:
    """Of the columns with one name, ours is spelled as our others are, or else stands in its usual place."""
    others = [other in headings for other in order if other != key]
    spelled_as_written = 2 * others.count(True) >= len(others)
    usual_neighbors = _neighbors(order, order.index(key))

    def likeness(place: int) -> tuple[bool, int]:
        neighbors = zip(_neighbors(keys, place), usual_neighbors, strict=True)
        in_place = [found for found, usual in neighbors if found == usual and found is not None]
        return (headings[place] == key) == spelled_as_written, len(in_place)

    places = [place for place, other in enumerate(keys) if other == key]
    best, runner_up, *_ = sorted(places, key=likeness, reverse=True)
    if likeness(best) == likeness(runner_up):
        raise VenablesError(
            f"It has {len(places)} columns named {key!r}, and nothing tells which is yours. Rename yours."
        )
    return best


def _neighbors(names: Sequence[str], place: int) -> tuple[str | None, str | None]:
    padded = [None, *names, None]
    return padded[place], padded[place + 2]


def our_columns(table: pd.DataFrame, schemas: Sequence[Schema]) -> dict[str, Column]:
    """The table's columns that `simulate` wrote. A name that only some runs use may also be a user's."""
    schema = game_of(table, schemas)
    if not schema:
        return {name: column for name, column in _left_after_cutting(table, schemas).items() if name in table}
    seats, version = seats_in(table, schema), _newest_version(table) or schema.version

    def is_ours(name: str, column: Column) -> bool:
        if name in PLAYER_COLUMNS:
            return name in seats
        if schema.added_in.get(name, 0) > version:
            return False
        texts = _texts_in(table[name]) if column.shape else ()
        return not texts or any(map(column.fits, texts))

    return {
        name: column for name, column in schema.columns.items() if name in table and is_ours(name, column)
    }


def _newest_version(table: pd.DataFrame) -> int | None:
    """Its cells may be numbers, or still the text of a file."""
    cells = table["format_version"].dropna().unique() if "format_version" in table else ()
    return max(
        (int(found[0]) for cell in cells if (found := re.match(r"[0-9]{1,9}", str(cell)))), default=None
    )


def _left_after_cutting(table: pd.DataFrame, schemas: Sequence[Schema]) -> dict[str, Column]:
    """With too few columns to tell the game, those count that all games have, or that hold a game's words."""
    columns = shared_columns()
    for schema in schemas:
        for name, column in schema.own_columns.items():
            if column.words and name in table and _holds_only(table[name], column):
                columns[name] = column
    return columns


def _holds_only(cells: "pd.Series[str]", column: Column) -> bool:
    if not column.may_be_empty and (cells.isna() | cells.isin(["", *MISSING_MARKS])).any():
        return False
    return {text.lower() for text in _texts_in(cells)} <= set(column.words)


def _texts_in(cells: "pd.Series[str]") -> set[str]:
    return set(cells.dropna().astype(str).unique().tolist()) - {"", *MISSING_MARKS}
