"""A widget's state and behavior, which need no browser."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

# An element with `data-action="undo"` calls the handler of "undo" with its value. An action may name a
# subject: "seat 1" calls the handler of "seat *" with "1" and the value. A handler may return a notice.
Actions = Mapping[str, Callable[..., str | None]]
# How a person likes to play, each by the action that changes it: a list's choice, or whether a switch is on.
# A switch that shares its action with others adds its value, as in "aid hints".
Preferences = Mapping[str, str | bool]


class UnknownActionError(LookupError):
    """The controller on screen has no handler for an action."""


class Observed(NamedTuple):
    """What a widget's traits tell of the game on its board."""

    position: Any = None
    moves: tuple[Any, ...] = ()
    outcome: Any = None


class Part:
    """What a controller holds, such as its seats or its pace. It has a state and actions of its own."""

    def actions(self) -> Actions:
        return {}

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        """Every action of the controller passes through here, whoever handles it."""
        return proceed()

    def preferences(self) -> Preferences:
        return {}


class Controller(Part, ABC):
    """A widget's state. It passes each action to its own handler, or else to that of one of its `parts`.

    While there is a `guest`, that is shown in this one's place.
    """

    label: str

    def __init__(self) -> None:
        self.guest: Controller | None = None

    @property
    def game(self) -> Any:
        """The game on the board, if there is one."""
        return None

    def parts(self) -> Sequence[Part]:
        return ()

    def observed(self) -> Observed:
        return Observed()

    @abstractmethod
    def render(self) -> Markup:
        """The HTML. Rendering changes nothing."""

    def handle(self, action: str, value: str) -> str | None:
        verb, *subjects = action.split()
        name = " ".join([verb, *("*" for _ in subjects)])
        parts = (self, *self.parts())
        handlers = [part.actions()[name] for part in parts if name in part.actions()]
        if not handlers:
            raise UnknownActionError(f"{self.label} has no action {name!r}.")
        proceed: Callable[[], str | None] = partial(handlers[0], *subjects, value)
        for part in reversed(parts):
            proceed = partial(part.around, name, proceed)
        return proceed()

    def show_guest(self, guest: "Controller | None") -> None:
        self.guest = guest

    def come_back(self) -> None:
        """It is on screen again, and another page may have changed the learner's progress meanwhile."""

    def tick_delay(self) -> int | None:
        """In how many milliseconds the page should send the action "tick", if at all."""
        return None
