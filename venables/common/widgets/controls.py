"""Small parts that many widgets hold: the pace, the look and the menu."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar

from markupsafe import Markup

from venables.common import checks
from venables.common.drawing.look import Look
from venables.common.widgets.controller import Actions, Part, Preferences
from venables.common.widgets.html import box, button, drawer, join, select, switch

L = TypeVar("L", bound=Look)

DEFAULT_PACE = 0.7
# What these actions bring up, the open menu would hide.
_CLOSE_THE_MENU = ("my_progress", "ask", "contents", "turn_page", "play_on", "review")
_LONGEST_PACE = 60
_PACES = {1.5: "slow", DEFAULT_PACE: "steady", 0.3: "quick", 0.05: "rapid"}


class Pace(Part):
    """The seconds between a computer's steps, and whether it waits."""

    def __init__(self, seconds: object = DEFAULT_PACE) -> None:
        self.seconds = checks.number("pace", seconds, 0, _LONGEST_PACE)
        self.paused = False

    @property
    def milliseconds(self) -> int:
        return round(1000 * self.seconds)

    def actions(self) -> Actions:
        return {"pause": self._toggle_pause, "pace": self._set}

    def preferences(self) -> Preferences:
        return {"pace": str(self.seconds)}

    def _toggle_pause(self, _: str) -> None:
        self.paused = not self.paused

    def _set(self, seconds: str) -> None:
        self.seconds = checks.number("pace", float(seconds), 0, _LONGEST_PACE)

    def pause_button(self) -> Markup:
        return button("Resume" if self.paused else "Pause", "pause")

    def select(self) -> Markup:
        paces = sorted({*_PACES, self.seconds}, reverse=True)
        return select("Pace", "pace", {str(p): _PACES.get(p, f"{p:g} s") for p in paces}, str(self.seconds))


class Appearance(Part, Generic[L]):
    """The palette and the letters. Each game adds switches of its own."""

    def __init__(self, look: L) -> None:
        self.look = look

    def actions(self) -> Actions:
        return {"letters": self._toggle_letters, "palette": self._toggle_palette}

    def preferences(self) -> Preferences:
        return {"letters": self.look.letters, "palette": self.look.palette == "colorblind"}

    def _toggle_letters(self, _: str) -> None:
        self.look = replace(self.look, letters=not self.look.letters)

    def _toggle_palette(self, _: str) -> None:
        other = "colorblind" if self.look.palette == "standard" else "standard"
        self.look = replace(self.look, palette=other)

    def switches(self) -> Markup:
        safe = self.look.palette == "colorblind"
        return join(switch("Letters", "letters", self.look.letters), switch("Color-blind", "palette", safe))


class Menu(Part):
    """All the controls that are not needed for the next move, behind one button."""

    def __init__(self) -> None:
        self.is_open, self._section = False, ""

    def actions(self) -> Actions:
        return {"drawer": self._toggle, "section": self._toggle_section}

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        if action in _CLOSE_THE_MENU:
            self.is_open = False
        return proceed()

    def _toggle(self, _: str) -> None:
        self.is_open = not self.is_open

    def _toggle_section(self, title: str) -> None:
        self._section = "" if title == self._section else title

    def button(self) -> Markup:
        return button("Menu", "drawer", aria_expanded=str(self.is_open).lower())

    def section(self, title: str, *rows: Markup) -> Markup:
        """Rows behind a button of their own. One section is open at a time."""
        is_open = title == self._section
        opener = button(title, "section", title, aria_expanded=str(is_open).lower())
        return box("section", opener, *(rows if is_open else ()))

    def render(self, *rows: Markup | None) -> Markup:
        return drawer("Menu", *(rows if self.is_open else ()))
