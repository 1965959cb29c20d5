"""The columns of one game's results, and how to tell which game a table belongs to."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from venables.common.options import Option, RuleSet, options_of
from venables.common.tables.columns import (
    DRAW,
    FORFEIT_COLUMNS,
    INTEGER,
    PLAYER_COLUMNS,
    SEATS,
    UNFINISHED,
    Column,
    leading_columns,
)
from venables.common.tables.spellings import MISSING_MARKS
from venables.common.words import listed
from venables.errors import VenablesError

if TYPE_CHECKING:
    import pandas as pd


class Script(NamedTuple):
    """The column that spells out a game which no seed could replay, and a pattern for how its cells begin."""

    name: str
    shape: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Schema:
    """One game's table of results.

    version: of the table's format.
    seats: how many may play.
    seat_count: the column that says how many did, if that varies.
    endings: the results that are no seat's win.
    figures, settings: its own columns: what a game came to, and how the run was set beyond its rules.
    extras: columns that only some runs have. They come last, with those of forfeits.
    added_in: the version that brought a column. In an older table, a column of that name is the user's own.
    is_built_in: whether a name is that of a built-in player.
    check: raises if a table that was read is damaged in a way that only this game can tell.
    """

    name: str
    version: int
    rules: type[RuleSet]
    seats: range
    seat_count: str | None = None
    endings: tuple[str, ...]
    figures: Mapping[str, Column]
    settings: Mapping[str, Column]
    extras: Mapping[str, Column] = field(default_factory=dict)
    added_in: Mapping[str, int] = field(default_factory=dict)
    script: Script
    is_built_in: Callable[[str], bool]
    check: Callable[[Any], None] | None = None

    @cached_property
    def own_columns(self) -> dict[str, Column]:
        """The columns that all its runs have, and no other game's need to."""
        rules = {name: _column_of(option) for name, option in options_of(self.rules).items()}
        return {**self.figures, **rules, **self.settings}

    @cached_property
    def lasting_columns(self) -> set[str]:
        """Those of its own columns that an older table has too."""
        return self.own_columns.keys() - self.added_in.keys()

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Every column that a run may have, in a table's order."""
        leading = {**leading_columns(self.seats[-1]), **self.figures, "opening": INTEGER}
        script = Column("script", may_be_empty=True, shape=self.script.shape)
        last = {**self.extras, **FORFEIT_COLUMNS, self.script.name: script}
        return {**leading, **self.own_columns, "format_version": INTEGER, **last}

    def results(self, seats: int) -> list[str]:
        return [*SEATS[:seats], *self.endings]

    def matches(self, columns: Collection[object]) -> bool:
        """Whether a table is this game's. It needs most of its columns, so a user's own cannot tip it."""
        return 2 * len(self.lasting_columns.intersection(columns)) > len(self.lasting_columns)


def best_match(columns: Iterable[object], schemas: Iterable[Schema]) -> Schema | None:
    """The game of a table, or None if it was made by hand or cut down to a few columns.

    If a user has added another game's columns, it is the game whose own are more complete, or more in order.
    """
    names = list(columns)
    present, neighbors = set(names), set(pairwise(names))

    def claim(schema: Schema) -> tuple[float, float]:
        usual = [pair for pair in pairwise(schema.columns) if pair[1] in schema.lasting_columns]
        found, in_order = present.intersection(schema.lasting_columns), neighbors.intersection(usual)
        return len(found) / len(usual), len(in_order) / len(usual)

    return max((schema for schema in schemas if schema.matches(present)), key=claim, default=None)


def game_of(table: "pd.DataFrame", schemas: Iterable[Schema]) -> Schema | None:
    """As `best_match`, but by the rows too: in a joined table, a game leaves the other's counts empty."""
    matching = [schema for schema in schemas if schema.matches(table.columns)]
    if len(matching) > 1:
        whole = [schema for schema in matching if not _has_gaps(table, schema)]
        if not whole:
            names = listed(schema.name for schema in matching)
            raise VenablesError(f"This table has rows of both games, {names}. Keep each game's rows apart.")
        matching = whole
    return best_match(table.columns, matching)


def _has_gaps(table: "pd.DataFrame", schema: Schema) -> bool:
    counts = table.filter([name for name in schema.lasting_columns if schema.columns[name] == INTEGER])
    return bool((counts.isna() | counts.isin(["", *MISSING_MARKS])).any(axis=None))


def seats_in(table: Any, schema: Schema | None) -> list[str]:
    """The columns that name the players, of a table or among the names of its columns."""
    most = schema.seats[-1] if schema else len(SEATS)
    if schema and schema.seat_count in table and hasattr(table, "columns"):
        # The counts may be numbers, or still the text of a file.
        counts = [re.match(r"[0-9]\b", str(count)) for count in table[schema.seat_count].unique()]
        most = max((int(count[0]) for count in counts if count), default=most)
    return [column for column in PLAYER_COLUMNS[:most] if column in table]


def possible_results(table: Any, schema: Schema | None) -> list[str]:
    """The results that a table's games could have had. One cut down to a few columns has no known game."""
    seats = len(seats_in(table, schema))
    if schema:
        return schema.results(max(seats, schema.seats[0]))
    return [*SEATS[:seats], UNFINISHED] if seats > 2 else [*SEATS[:2], DRAW, UNFINISHED]


def _column_of(option: Option) -> Column:
    if isinstance(option.values, range):
        return INTEGER._replace(may_be_empty=option.default is None)
    return Column("word", option.values) if option.values else Column("flag")
