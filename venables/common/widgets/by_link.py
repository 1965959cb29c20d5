"""What a game by link needs of its kind of game. Two people play it, each in a browser of their own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Protocol

from markupsafe import Markup

from venables.common.seats import G
from venables.common.widgets.controller import Part


class LinkBoard(ABC, Generic[G]):
    """A board on which only one side can be played."""

    # Whether a step can be taken back, which it cannot where it may have shown a die.
    allows_undo = False

    @abstractmethod
    def show(self, game: G, side: str, seen: int) -> None:
        """Put a game on it. The steps after the first `seen` are news to this side."""

    @abstractmethod
    def parts(self) -> Sequence[Part]: ...

    @abstractmethod
    def switches(self) -> Markup:
        """Those of its look."""

    @abstractmethod
    def render(self, above: Markup, words: Markup | None, *, is_open: bool) -> Markup:
        """`words` take the place of its own. No move can be made unless it `is_open`."""

    @property
    def is_caught_up(self) -> bool:
        """Whether every step has been shown."""
        return True

    def tick_delay(self) -> int | None:
        return None


class LinkKind(Protocol[G]):
    def first_game(self, rules: Any) -> G:
        """A fresh game between two people, with as many of these rules as play by link allows."""

    def rematch(self, finished: G) -> G:
        """The next game, with the sides swapped. Both players' browsers deal the same one."""

    def check(self, game: G) -> None:
        """Raises if the game could not be played a whole turn at a time."""

    def ending(self, finished: G) -> str:
        """How it ended, with the winner's name."""

    def board(self) -> LinkBoard[G]: ...
