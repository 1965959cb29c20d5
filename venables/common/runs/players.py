"""Players of any game: the built-in ones by name, and users' own functions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from types import MethodType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from venables.common import checks
from venables.common.words import never_a_formula
from venables.errors import PlayerError, VenablesError

if TYPE_CHECKING:
    from numpy.random import Generator

T = TypeVar("T")

# A user's function takes the game that it was written for.
PlayerFunction = Callable[[Any, "Generator"], Any]
PlayerLike = str | PlayerFunction

_TUNED_NAME = re.compile(r"(\w+)(?:\(\w+=\d+\))?")


class Player(ABC):
    """`name` is what results call it. Any player can be called as `player(game, rng)`."""

    name: str

    @abstractmethod
    def __call__(self, game: Any, rng: "Generator") -> Any: ...

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


class BuiltIn(Player):
    @classmethod
    @abstractmethod
    def named(cls, name: str) -> Self: ...

    @property
    def can_play_here(self) -> bool:
        return True


@dataclass(frozen=True, eq=False, repr=False)
class Own(Player):
    """A user's function, or any object that can be called like one."""

    function: PlayerFunction
    name: str

    def __call__(self, game: Any, rng: "Generator") -> Any:
        return self.function(game, rng)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Own) or self.name != other.name:
            return False
        # An object's own == may compare arrays. A method needs it, being made anew at each mention.
        if isinstance(self.function, MethodType | Player):
            return self.function == other.function
        return self.function is other.function

    def __hash__(self) -> int:
        return hash(self.name)

    @abstractmethod
    def situation(self, game: Any) -> str:
        """Where in a game a fault arose, as a sentence."""

    def ask(self, game: Any, copy: Any, rng: "Generator", accept: Callable[[Any], T]) -> T:
        """Show the function a copy of the game, and pass its answer to `accept`."""
        try:
            answer = self.function(copy, rng)
        except (Exception, SystemExit) as error:
            raise self.fault(
                game, f"raised {type(error).__name__}: {error}".removesuffix(": ") + "."
            ) from error
        try:
            return accept(answer)
        except VenablesError as error:
            raise self.fault(game, f"returned {checks.shown(answer)}. {error}") from None

    def fault(self, game: Any, what: str) -> PlayerError:
        error = PlayerError(f"The player {self.name!r} {what} {self.situation(game)}")
        error.player, error.game = self.name, game.copy()
        return error


B = TypeVar("B", bound=BuiltIn, covariant=True)
U = TypeVar("U", bound=Own, covariant=True)


@dataclass(frozen=True)
class Roster(Generic[B, U]):
    """One game's players: the names of the built-in ones, their class, and the class for users' own."""

    names: Collection[str]
    built_in: type[B]
    own: type[U]

    def is_built_in(self, name: str) -> bool:
        match = _TUNED_NAME.fullmatch(name.lower())
        return match is not None and match[1] in self.names

    def guarded(self, name: str) -> str:
        """The name for a user's player, whose games must not be counted with a built-in one's."""
        return f"{name} (own)" if self.is_built_in(name) else name

    def player(self, who: object, name: object = None) -> B | U:
        if isinstance(who, str):
            who = self.built_in.named(who)
        if isinstance(who, self.built_in | self.own):
            if name is None:
                return who
        elif isinstance(who, Player):
            raise VenablesError(f"The player {who.name!r} belongs to the other game.")
        if not callable(who):
            raise VenablesError(
                f"A player is one of {', '.join(self.names)}, or a function of (game, rng); "
                f"not {checks.shown(who)}."
            )
        return self.own(who.function if isinstance(who, Own) else who, self._name_for(who, name))

    def seated(self, players: Iterable[object]) -> tuple[B | U, ...]:
        """The players of one game. Their names differ unless they are the same player."""
        entrants = [self.player(who) for who in players]
        by_name: dict[str, B | U] = {who.name: who for who in entrants if isinstance(who, self.built_in)}
        seated = []
        for given in entrants:
            who, number = given, 1
            while isinstance(who, Own) and by_name.setdefault(who.name, who) != who:
                number += 1
                who = replace(who, name=f"{given.name} ({number})")
            seated.append(who)
        return tuple(seated)

    def seated_with_people(self, players: Collection[object]) -> list[B | U | None]:
        """The same, where None stands for a person."""
        computers = iter(self.seated(who for who in players if who is not None))
        return [None if who is None else next(computers) for who in players]

    def _name_for(self, function: object, name: object) -> str:
        if name is None:
            own_name = getattr(function, "__name__", type(function).__name__).strip("<>")
            name = getattr(function, "name", None) or own_name
        name = never_a_formula(checks.instance("name", name, str).strip())
        if not name:
            raise VenablesError("A player's name cannot be empty.")
        return self.guarded(name)


def new_rng(draw: int) -> "Generator":
    import numpy as np  # only users' players need it

    return np.random.default_rng(draw)


def drawer_from(rng: object) -> Callable[[], int]:
    """The source of 64-bit draws for a built-in player that a user calls with their own generator."""
    from numpy.random import Generator

    generator = checks.instance("rng", rng, Generator, "Try numpy.random.default_rng(seed).")
    return lambda: int(generator.integers(2**64, dtype="uint64"))
