"""What a game of one kind can do, said once for all the code that serves both games."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from venables.common.files.formats import Format
from venables.common.seats import G


class Step(NamedTuple):
    """A move or a choice. Two copies of a game agree as far as their steps are equal."""

    turn: int
    side: str
    made: object
    was_forced: bool = False


class GameKind(Protocol[G]):
    """`name` is the one that files and arguments give it, and `title` the one that people read."""

    name: str
    title: str
    game_type: type[G]
    record_format: Format

    def content_of(self, game: G) -> dict[str, Any]:
        """The game's record, as plain data."""

    def game_from(self, content: object) -> G:
        """The game of a record, checked as a file is."""

    def sides(self, game: G) -> Sequence[str]:
        """As its seats name them, in the order of play."""

    def opening(self, game: G) -> object:
        """All that decides the game besides its steps."""

    def steps(self, game: G) -> list[Step]: ...

    def step_count(self, game: G) -> int: ...

    def rewind(self, game: G, steps: int) -> None:
        """Take back all but so many steps."""

    def winner(self, game: G) -> str | None:
        """The side that has beaten the others, if one has."""
