"""The kinds of column in a table of results, and the columns that every game has."""

import re
from typing import Literal, NamedTuple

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

FORFEITS = ("error", "exit", "illegal", "time", "memory", "endless", "forbidden", "withdrawn")
# The columns that a tournament of files adds to either game's.
FORFEIT_COLUMNS = {
    "forfeit_seat": TEXT._replace(shape=f"({'|'.join(SEATS)})$"),
    "forfeit": TEXT._replace(shape=f"({'|'.join(FORFEITS)})$"),
}


def shared_columns() -> dict[str, Column]:
    """The columns that the results of any game may have."""
    return {**leading_columns(len(SEATS)), "opening": INTEGER, "format_version": INTEGER}


def leading_columns(seats: int) -> dict[str, Column]:
    players = dict.fromkeys(PLAYER_COLUMNS[:seats], PLAYER)
    return {"seed": INTEGER, "game": INTEGER, **players, "result": Column("result"), "winner": PLAYER}
