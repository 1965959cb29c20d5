"""A numbered series of games between the same players."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from venables.common import checks
from venables.common.options import resolve_rules
from venables.common.runs import seeds
from venables.common.runs.players import BuiltIn, Own, Player, Roster
from venables.common.seats import G
from venables.common.tables.schema import Schema
from venables.errors import VenablesError

Array = NDArray[Any]
P = TypeVar("P")
Index = TypeVar("Index", int, Array)
# One game's figures, as `tally_type` has them.
Tally = np.void | tuple[float, ...]
Cell = str | int | float | bool | None

# The code of an empty cell in a column of categories.
MISSING = -1


class Games(NamedTuple):
    """Consecutive games from `first` on: figures for each and, with a user's player, a script."""

    first: int
    tallies: Array
    scripts: list[str]


class Coded(NamedTuple):
    """A column of words, each given as its place among the `words`."""

    codes: Array
    words: list[str]


class Series(ABC, Generic[G]):
    """Each game depends on its number alone, so any split of a run gives the same games.

    With `swap_sides`, the players move one seat along for each game, and a full rotation shares an opening.
    """

    schema: ClassVar[Schema]
    roster: ClassVar[Roster[BuiltIn, Own]]
    default_players: ClassVar[tuple[str, ...]]
    tally_type: ClassVar[np.dtype[np.void]]
    releases_gil = False

    def __init__(
        self,
        players: object,
        seed: object,
        rules: object = None,
        swap_sides: object = False,
        count: object = 1,
        **settings: object,
    ) -> None:
        """`count` is how many games will be played, and the `settings` are those of `set_up`."""
        seats = self.schema.seats
        if not isinstance(players, tuple | list) or len(players) not in seats:
            wanted = "two" if seats == range(2, 3) else f"{seats[0]} to {seats[-1]}"
            raise VenablesError(
                f"players must be {wanted} players, such as {self.default_players}, "
                f"not {checks.shown(players)}."
            )
        self.players: tuple[Player, ...] = self.roster.seated(players)
        self.seed = seeds.resolve(seed)
        self.rules = resolve_rules(self.schema.rules, rules)
        self.swap_sides = checks.flag("swap_sides", swap_sides)
        self.is_scripted = any(isinstance(who, Own) for who in self.players)
        self.openings = self.opening(max(checks.integer("count", count, 0) - 1, 0)) + 1
        self.given_rules = rules
        self.set_up(**settings)

    @abstractmethod
    def set_up(self, *_: Any, **settings: Any) -> None:
        """Check and keep the options that are this game's alone."""

    @abstractmethod
    def new_game(self, index: int) -> G:
        """One game, before its first move."""

    @abstractmethod
    def play_built_in(self, first: int, count: int) -> Array:
        """The tallies of games between built-in players."""

    @abstractmethod
    def in_engine(self, index: int) -> G:
        """One game with its whole history, for any players."""

    @abstractmethod
    def tally_of(self, game: G) -> Tally: ...

    @abstractmethod
    def script_of(self, game: G) -> str: ...

    @classmethod
    @abstractmethod
    def row_of(cls, game: G) -> dict[str, Cell]:
        """A saved game's cells, but for its number, its players and the version."""

    @abstractmethod
    def figures(self, tallies: Array) -> dict[str, Array]:
        """The columns that differ from game to game, `result` among them. Words are given as their codes."""

    @abstractmethod
    def settings(self, index: Array) -> Mapping[str, Cell | Coded]:
        """The columns, beyond the rules, that say how the games were set up: each a value or a column."""

    def prepare(self) -> None:
        """Do any slow first-time work."""

    def for_chunk(self, first: int, count: int) -> Self:
        """The series as it is sent to a worker, without data that only other games need."""
        return self

    def opening(self, index: Index) -> Index:
        return index // len(self.players) if self.swap_sides else index

    def sitting(self, seat: Any, index: Any) -> Any:
        """Which of the players has a seat in a game."""
        shift = index if self.swap_sides else np.zeros_like(index)
        return (seat + shift) % len(self.players)

    def seated(self, players: Sequence[P], index: int) -> list[P]:
        """The series' players, or what stands for each, as they sit in a game."""
        return [players[self.sitting(seat, index)] for seat in range(len(players))]

    def words(self, column: str) -> list[str]:
        """What the codes of one of the figures stand for; nothing, if it is a number."""
        declared = self.schema.columns[column]
        return self.schema.results(len(self.players)) if declared.kind == "result" else list(declared.words)

    def cells_of(self, tally: Tally) -> dict[str, Cell]:
        """One game's figures, as a row has them. An empty cell is None."""
        cells = {}
        for column, (value,) in self.figures(np.array([tally], self.tally_type)).items():
            if words := self.words(column):
                cells[column] = None if value == MISSING else words[value]
            else:
                cells[column] = None if np.isnan(value) else value.item()
        return cells

    def play(self, first: int, count: int) -> Games:
        if not self.is_scripted:
            return Games(first, self.play_built_in(first, count), [])
        games = Games(first, np.zeros(count, self.tally_type), [])
        for offset in range(count):
            game = self.in_engine(first + offset)
            games.tallies[offset] = self.tally_of(game)
            games.scripts.append(self.script_of(game))
        return games
