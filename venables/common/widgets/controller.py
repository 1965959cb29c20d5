"""A widget's state and behavior, which need no browser."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from markupsafe import Markup

from venables.common.widgets.exchange import Exchange


class UnknownActionError(LookupError):
    """The controller on screen has no handler for an action."""


class Observed(NamedTuple):
    """What a widget's traits tell of the game on its board."""

    position: Any = None
    moves: tuple[Any, ...] = ()
    outcome: Any = None


class Controller(ABC):
    """A widget's state. An element with `data-action="undo"` calls `on_undo(value)`.

    Further words come first among the arguments: "seat red" calls `on_seat("red", value)`.
    An action may return a notice to show. While there is a `guest`, it is shown in this one's place.
    In a page without code it has an `exchange`, and files come and go through the browser.
    """

    label: str
    game: Any = None  # the game on the board, if there is one
    guest: "Controller | None" = None
    exchange: Exchange | None = None

    def observed(self) -> Observed:
        return Observed()

    @abstractmethod
    def render(self) -> Markup: ...

    def handle(self, action: str, value: str) -> str | None:
        name, *subjects = action.split()
        if not hasattr(self, f"on_{name}"):
            raise UnknownActionError(f"{self.label} has no action {name!r}.")
        notice: str | None = getattr(self, f"on_{name}")(*subjects, value)
        return notice

    def tick_delay(self) -> int | None:
        """In how many milliseconds the page should call `on_tick`, if at all."""
        return None
