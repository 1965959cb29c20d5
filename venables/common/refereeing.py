"""What a tournament needs of a game, to referee players who run in other processes.

Every player's process imports this, so it must stay free of pandas.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from venables.common.runs.players import Own, Player, PlayerFunction
from venables.common.seats import Seated

# What was made in one step: a move, or a choice.
Made: TypeAlias = str | int | None
G_co = TypeVar("G_co", bound=Seated, covariant=True)


class Cure(NamedTuple):
    """What a player's author can do about a fault, with any lines of Python that go with it."""

    text: str
    code: str = ""


class Toolbox(NamedTuple):
    """The functions of a game's `package` that play or search. The `heavy` ones need pandas."""

    package: str
    light: tuple[str, ...]
    heavy: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return self.light + self.heavy


class RefereedGame(Protocol[G_co]):
    """A game under way. The referee has one, and each player's process a copy.

    Its steps are the game's moves or decisions, as plain data.
    """

    # What a player is asked for at one go, and has one limit of time for.
    answer: str

    @property
    def game(self) -> G_co:
        """The engine's own game."""

    def next_seat(self) -> int | None:
        """Who must answer next, once any die is rolled. None if the game is over or cut off."""

    def own_player(self, function: PlayerFunction, name: str) -> Own:
        """A user's function, as a player for `play`."""

    def play(self, player: Player) -> None:
        """Have a player of this process make the next answer."""

    def length(self) -> int:
        """How far the game has got."""

    def steps_since(self, length: int) -> list[Made]:
        """The steps that bring a copy of that length up to date."""

    def follow(self, steps: Sequence[Made]) -> None:
        """Play steps that the referee has checked."""

    def accept(self, steps: Sequence[Made]) -> None:
        """Play another process's answer, and raise unless it is one whole legal answer."""

    def circle(self) -> str:
        """What is wrong with the turn under way, if it goes round in a circle. Otherwise it is empty."""

    def is_endless(self, length: int) -> bool:
        """Whether the answer that began at that length has more steps than any may have."""
