"""Carries a screen's HTML to Jupyter, and the page's actions back."""

import threading
import zlib
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from venables.common.widgets.controller import Controller
from venables.common.widgets.screen import Screen

_HERE = Path(__file__).parent
# A page is nearly all repeated markup, so even a quick level takes it to a tenth of its size.
_COMPRESSION = 3


class Panel(anywidget.AnyWidget):
    """Shows a controller, and passes clicks and keys on to it. Its traits follow the game on the board."""

    _esm = (_HERE / "panel.js").read_text(encoding="utf-8")
    _css = "".join((_HERE / name).read_text(encoding="utf-8") for name in ("panel.css", "layout.css"))
    _page = traitlets.Bytes().tag(sync=True)

    position = traitlets.Any(read_only=True)
    moves = traitlets.Any((), read_only=True)
    outcome = traitlets.Any(read_only=True)

    def __init__(self, controller: Controller) -> None:
        self._screen = Screen(controller)
        self._acting = threading.RLock()  # an observer may act on this very widget
        super().__init__(_page=self._packed())
        self._publish()
        self.on_msg(self._receive)

    @property
    def game(self) -> Any:
        """A copy of the game on the board, if there is one."""
        game = self._screen.chain()[-1].game
        return game and game.copy()

    @property
    def _html(self) -> str:
        return self._screen.html

    def _packed(self) -> bytes:
        return zlib.compress(self._html.encode(errors="replace"), _COMPRESSION)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self._act(message["action"], str(message.get("value", "")))

    def _act(self, action: str, value: str) -> None:
        with self._acting:
            self._screen.receive(action, value)
            self._page = self._packed()
            self._publish()

    def _follow(self, name: str, action: str) -> None:
        """When a program sets this trait, act as a click would. A guest on screen gives way."""
        with self._acting:
            wanted = getattr(self, name)
            if wanted != self._values()[name]:
                self._screen.controller.guest = None
                self._act(action, str(wanted))

    def _values(self) -> dict[str, Any]:
        return self._screen.chain()[-1].observed()._asdict()

    def _publish(self) -> None:
        """An observer of any one trait finds the others up to date."""
        with self.hold_trait_notifications():
            for name, value in self._values().items():
                self.set_trait(name, value)

    def __repr__(self) -> str:
        return f"<{self._screen.controller.label}: run this cell in Jupyter to use it>"


class ReplayPanel(Panel):
    """Its `step` is the number of steps shown, and can be set or linked. Its controller has `shown`."""

    step = traitlets.Int()

    def _values(self) -> dict[str, Any]:
        replay: Any = self._screen.controller
        return super()._values() | {"step": replay.shown}

    @traitlets.observe("step")
    def _seek(self, _change: object) -> None:
        self._follow("step", "seek")


class EditorPanel(Panel):
    """Its `position` can be set, and so can follow another widget's."""

    position = traitlets.Any()

    @traitlets.observe("position")
    def _edit(self, change: dict[str, Any]) -> None:
        if change["new"] is None:  # as on a lesson's page without a board
            self._publish()
        else:
            self._follow("position", "line")
