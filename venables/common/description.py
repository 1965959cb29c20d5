"""What a game tells the shared code about itself."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from venables.common.options import Option, RuleSet, options_of
from venables.common.runs.players import Roster

SEATS = ("first", "second", "third", "fourth", "fifth")
PLAYER_COLUMNS = tuple(f"{seat}_player" for seat in SEATS)
DRAW, UNFINISHED = "draw", "unfinished"


class Column(NamedTuple):
    """What a column of results holds. A "word" is in lower case, and one of `words` if there are any."""

    kind: Literal["integer", "decimal", "flag", "word", "text", "player", "result", "script"]
    words: tuple[str, ...] = ()
    may_be_empty: bool = False


INTEGER = Column("integer")
TEXT = Column("text", may_be_empty=True)
PLAYER = Column("player", may_be_empty=True)


def shared_columns(seats: int = len(SEATS)) -> dict[str, Column]:
    """The columns that the results of every game have."""
    players = dict.fromkeys([*PLAYER_COLUMNS[:seats], "winner"], PLAYER)
    numbers = dict.fromkeys(("seed", "game", "opening", "format_version"), INTEGER)
    return {**numbers, **players, "result": Column("result")}


@dataclass(frozen=True, eq=False, kw_only=True)
class Description:
    """One game, for the runner, the table reader, the analysis and the command.

    seats: how many may play.
    endings: the results that are no seat's win.
    figures, settings: its own columns: what a game came to, and how the run was set beyond its rules.
    extras: columns that only some runs have. They come last.
    script: the column that spells out a game of a user's player, which no seed could replay.
    undealt: the column that is set for a game in which the seed dealt nothing, so that it may well repeat.
    check_table: raises if a table that was read is damaged in a way that only this game can tell.
    flags: argparse's settings for each option of `series` that is this game's alone.
    series: its `Series` class.
    rebuild: plays the game of a `StoredRow` again.
    record_format, load, transcript, save_gif: its saved games, and how the command shows one.
    """

    name: str
    rules: type[RuleSet]
    roster: Roster[Any, Any]
    default_players: Sequence[str]
    seats: range
    endings: tuple[str, ...]
    results_version: int
    figures: Mapping[str, Column]
    settings: Mapping[str, Column]
    extras: Mapping[str, Column]
    script: str
    undealt: str
    check_table: Callable[[Any], None] | None = None
    flags: Mapping[str, Mapping[str, Any]]
    series: Callable[..., Any]
    rebuild: Callable[..., Any]
    record_format: str
    load: Callable[..., Any]
    transcript: Callable[[Any], Iterable[str]]
    save_gif: Callable[..., None] | None = None

    @cached_property
    def own_columns(self) -> dict[str, Column]:
        """The columns that all its runs have, and no other game's need to."""
        rules = {name: _column_of(option) for name, option in options_of(self.rules).items()}
        return {**self.figures, **rules, **self.settings}

    @cached_property
    def columns(self) -> dict[str, Column]:
        script = {self.script: Column("script", may_be_empty=True)}
        return {**shared_columns(self.seats[-1]), **self.own_columns, **self.extras, **script}

    def results(self, seats: int) -> list[str]:
        return [*SEATS[:seats], *self.endings]

    def wrote(self, columns: Collection[object]) -> bool:
        """Whether a table is this game's. It needs most of its columns, so a user's own cannot tip it."""
        return 2 * len(self.own_columns.keys() & set(columns)) > len(self.own_columns)


def seats_in(columns: Collection[object], game: Description | None) -> list[str]:
    """The columns of a table that name its players."""
    most = game.seats[-1] if game else len(SEATS)
    return [column for column in PLAYER_COLUMNS[:most] if column in columns]


def possible_results(columns: Collection[object], game: Description | None) -> list[str]:
    """The results that a table's games could have had. One cut down to a few columns has no known game."""
    seats = len(seats_in(columns, game))
    if game:
        return game.results(max(seats, game.seats[0]))
    return [*SEATS[:seats], UNFINISHED] if seats > 2 else [*SEATS[:2], DRAW, UNFINISHED]


def _column_of(option: Option) -> Column:
    if isinstance(option.values, range):
        return INTEGER
    return Column("word", option.values) if option.values else Column("flag")
