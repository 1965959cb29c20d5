"""The board of a game by link. Two people play it, each in a browser of their own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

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
