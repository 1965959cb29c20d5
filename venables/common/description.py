"""What a game tells the shared code about itself."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from venables.common.options import Option, RuleSet, options_of
from venables.common.runs.players import Roster

SEATS = ("first", "second", "third", "fourth", "fifth")
PLAYER_COLUMNS = tuple(f"{seat}_player" for seat in SEATS)
DRAW, UNFINISHED = "draw", "unfinished"
RESULTS = (*SEATS, DRAW, UNFINISHED)


class Column(NamedTuple):
    """What a column of results holds. A "word" is in lower case, and one of `words` if there are any.

    A column that only some runs have has a `shape`: how its cells begin, unlike those of a user's namesake.
    """

    kind: Literal["integer", "decimal", "flag", "word", "text", "player", "result", "script"]
    words: tuple[str, ...] = ()
    may_be_empty: bool = False
    shape: str = ""

    def fits(self, value: object) -> bool:
        return isinstance(value, str) and re.match(self.shape, value, re.IGNORECASE) is not None


INTEGER = Column("integer")
TEXT = Column("text", may_be_empty=True)
PLAYER = Column("player", may_be_empty=True)

FORFEITS = ("error", "exit", "illegal", "time", "memory", "endless", "withdrawn")
# The columns that a tournament of files adds to either game's.
FORFEIT_COLUMNS = {
    "forfeit_seat": TEXT._replace(shape=f"({'|'.join(SEATS)})$"),
    "forfeit": TEXT._replace(shape=f"({'|'.join(FORFEITS)})$"),
}


def shared_columns() -> dict[str, Column]:
    """The columns that the results of any game may have."""
    return {**_leading_columns(len(SEATS)), "opening": INTEGER, "format_version": INTEGER}


def _leading_columns(seats: int) -> dict[str, Column]:
    players = dict.fromkeys(PLAYER_COLUMNS[:seats], PLAYER)
    return {"seed": INTEGER, "game": INTEGER, **players, "result": Column("result"), "winner": PLAYER}


@dataclass(frozen=True, eq=False, kw_only=True)
class Description:
    """One game, for the runner, the table reader, the analysis and the command.

    seats: how many may play.
    seat_count: the column that says how many did, if that varies.
    endings: the results that are no seat's win.
    figures, settings: its own columns: what a game came to, and how the run was set beyond its rules.
    extras: columns that only some runs have. They come last, with those of forfeits.
    script, script_shape: the column that spells out a game of a user's player, which no seed could replay.
    undealt: the column that is set for a game in which the seed dealt nothing, so that it may well repeat.
    check_table: raises if a table that was read is damaged in a way that only this game can tell.
    flags: argparse's settings for each option of `series` that is this game's alone.
    series: its `Series` class.
    rebuild: plays the game of a `StoredRow` again.
    record_format, load, transcript: its saved games, and how the command shows one.
    """

    name: str
    rules: type[RuleSet]
    roster: Roster[Any, Any]
    default_players: Sequence[str]
    seats: range
    seat_count: str | None = None
    endings: tuple[str, ...]
    results_version: int
    figures: Mapping[str, Column]
    settings: Mapping[str, Column]
    extras: Mapping[str, Column]
    script: str
    script_shape: str
    undealt: str
    check_table: Callable[[Any], None] | None = None
    flags: Mapping[str, Mapping[str, Any]]
    series: Callable[..., Any]
    rebuild: Callable[..., Any]
    record_format: str
    load: Callable[..., Any]
    transcript: Callable[[Any], Iterable[str]]

    @cached_property
    def own_columns(self) -> dict[str, Column]:
        """The columns that all its runs have, and no other game's need to."""
        rules = {name: _column_of(option) for name, option in options_of(self.rules).items()}
        return {**self.figures, **rules, **self.settings}

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Every column that a run may have, in a table's order."""
        leading = {**_leading_columns(self.seats[-1]), **self.figures, "opening": INTEGER}
        script = Column("script", may_be_empty=True, shape=self.script_shape)
        last = {**self.extras, **FORFEIT_COLUMNS, self.script: script}
        return {**leading, **self.own_columns, "format_version": INTEGER, **last}

    def results(self, seats: int) -> list[str]:
        return [*SEATS[:seats], *self.endings]

    def wrote(self, columns: Collection[object]) -> bool:
        """Whether a table is this game's. It needs most of its columns, so a user's own cannot tip it."""
        return 2 * len(self.own_columns.keys() & set(columns)) > len(self.own_columns)


def writer_of(columns: Iterable[object], games: Iterable[Description]) -> Description | None:
    """The game of a table, or None if it was made by hand or cut down to a few columns.

    If a user has added another game's columns, it is the game whose own are more complete, or more in order.
    """
    names = list(columns)
    present, neighbors = set(names), set(pairwise(names))

    def claim(game: Description) -> tuple[float, float]:
        usual = [pair for pair in pairwise(game.columns) if pair[1] in game.own_columns]
        found, in_order = present.intersection(game.own_columns), neighbors.intersection(usual)
        return len(found) / len(usual), len(in_order) / len(usual)

    return max((game for game in games if game.wrote(present)), key=claim, default=None)


def seats_in(table: Any, game: Description | None) -> list[str]:
    """The columns that name the players, of a table or among the names of its columns."""
    most = game.seats[-1] if game else len(SEATS)
    if game and game.seat_count in table and hasattr(table, "columns"):
        # The counts may be numbers, or still the text of a file.
        counts = [re.match(r"[0-9]\b", str(count)) for count in table[game.seat_count].unique()]
        most = max((int(count[0]) for count in counts if count), default=most)
    return [column for column in PLAYER_COLUMNS[:most] if column in table]


def possible_results(table: Any, game: Description | None) -> list[str]:
    """The results that a table's games could have had. One cut down to a few columns has no known game."""
    seats = len(seats_in(table, game))
    if game:
        return game.results(max(seats, game.seats[0]))
    return [*SEATS[:seats], UNFINISHED] if seats > 2 else [*SEATS[:2], DRAW, UNFINISHED]


def _column_of(option: Option) -> Column:
    if isinstance(option.values, range):
        return INTEGER
    return Column("word", option.values) if option.values else Column("flag")
