"""Controls that several widgets have. A controller takes one on by deriving from it."""

from dataclasses import replace
from pathlib import Path
from typing import Self

from markupsafe import Markup

from venables.common import checks
from venables.common.drawing.look import Look
from venables.common.files.paths import as_path
from venables.common.widgets.controller import Controller
from venables.common.widgets.exchange import chooser
from venables.common.widgets.html import button, field, join, select, switch
from venables.errors import VenablesError

DEFAULT_PACE = 0.7
_PACES = {1.5: "slow", DEFAULT_PACE: "steady", 0.3: "quick", 0.05: "rapid"}


def checked_pace(seconds: object) -> float:
    return checks.number("pace", seconds, 0, 60)


class WithPace(Controller):
    pace = DEFAULT_PACE
    paused = False

    def paced(self, seconds: object) -> Self:
        self.pace = checked_pace(seconds)
        return self

    def on_pause(self, _: str) -> None:
        self.paused = not self.paused

    def pause_button(self) -> Markup:
        return button("Resume" if self.paused else "Pause", "pause")

    @property
    def pace_milliseconds(self) -> int:
        return round(1000 * self.pace)

    def on_pace(self, seconds: str) -> None:
        self.pace = float(seconds)

    def pace_select(self) -> Markup:
        paces = sorted({*_PACES, self.pace}, reverse=True)
        return select("Pace", "pace", {str(p): _PACES.get(p, f"{p:g} s") for p in paces}, str(self.pace))


class WithLook(Controller):
    look: Look

    def on_letters(self, _: str) -> None:
        self.look = replace(self.look, letters=not self.look.letters)

    def on_palette(self, _: str) -> None:
        other = "colorblind" if self.look.palette == "standard" else "standard"
        self.look = replace(self.look, palette=other)

    def look_switches(self) -> Markup:
        safe = self.look.palette == "colorblind"
        return join(switch("Letters", "letters", self.look.letters), switch("Color-blind", "palette", safe))


class WithDrawer(Controller):
    drawer_is_open = False

    def on_drawer(self, _: str) -> None:
        self.drawer_is_open = not self.drawer_is_open

    def drawer_button(self, label: str) -> Markup:
        return button(label, "drawer", aria_expanded=str(self.drawer_is_open).lower())


class WithFile(Controller):
    file_name: str
    _warned_of: Path | None = None

    def handle(self, action: str, value: str) -> str | None:
        if action not in ("save", "tick"):
            self._warned_of = None  # the warning has left the screen
        return super().handle(action, value)

    def on_file(self, name: str) -> None:
        self.file_name = name

    def file_field(self) -> Markup | None:
        return None if self.exchange else field("File", "file", self.file_name)

    def load_button(self) -> Markup:
        return chooser("Load", "load") if self.exchange else button("Load", "load")

    @property
    def path(self) -> Path:
        return as_path(self.file_name.strip())

    def path_to_read(self, upload: str) -> Path:
        return self.exchange.incoming(upload) if self.exchange else self.path

    def path_to_write(self) -> Path:
        """A file that exists is replaced only at the second asking."""
        if self.exchange:
            return self.exchange.outgoing(self.file_name)
        path = self.path
        if path.exists() and path != self._warned_of:
            self._warned_of = path
            raise VenablesError(f"{path} already exists. Save again to replace it, or change the name.")
        self._warned_of = None
        return path
