"""What a game of one kind can do, said once for all the code that serves both games."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol

from venables.common.files.formats import Format
from venables.common.plain_data import JsonTable
from venables.common.runs.players import BuiltIn, Own, Roster
from venables.common.seats import G, Seating


class GameStep(NamedTuple):
    """A move or a choice. Two copies of a game agree as far as their steps are equal."""

    turn: int
    side: str
    made: object
    was_forced: bool = False


class GameKind(Hashable, Protocol[G]):
    """`name` is the one that files and arguments give it, and `title` the one that people read.

    `file_name` is proposed for a saved game. All of this is plain Python, and so runs in a browser too.
    """

    name: str
    title: str
    game_type: type[G]
    record_format: Format
    file_name: str
    roster: Roster[BuiltIn, Own]

    def content_of(self, game: G) -> JsonTable:
        """The game's record, as plain data."""

    def game_from(self, content: object) -> G:
        """The game of a record, checked as a file is."""

    def sides(self, game: G) -> Sequence[str]:
        """As its seats name them, in the order of play."""

    def people_for(self, game: G) -> Seating:
        """A person in every seat."""

    def arranged(self, seating: Seating) -> Seating:
        """These seats, in the order in which a match shows them."""

    def opening(self, game: G) -> object:
        """All that decides the game besides its steps."""

    def steps(self, game: G) -> list[GameStep]: ...

    def step_count(self, game: G) -> int: ...

    def undo_stop(self, game: G, seating: Seating, floor: int) -> int | None:
        """How many steps Undo would keep; None if it has nothing to take back past the first `floor`."""

    def rewind(self, game: G, steps: int) -> None:
        """Take back all but so many steps."""

    def winner(self, game: G) -> str | None:
        """The side that has beaten the others, if one has."""

    def transcript(self, game: G) -> Iterable[str]:
        """The lines that tell its turns and its result."""
