"""Carries a screen's HTML to Jupyter, and the page's actions back."""

import threading
import zlib
from pathlib import Path
from typing import Any, Protocol

import anywidget
import traitlets

from venables.common.widgets.controller import Controller
from venables.common.widgets.screen import Screen, panel_style

PANEL_SCRIPT = Path(__file__).with_name("panel.js").read_text(encoding="utf-8")
# A page is nearly all repeated markup, so even a quick level takes it to a tenth of its size.
_COMPRESSION = 3


class Shown(Protocol):
    html: str

    def receive(self, action: str, value: str) -> None: ...


class HtmlWidget(anywidget.AnyWidget):
    """Shows a page, and passes clicks and keys on to it."""

    _esm = PANEL_SCRIPT + "export default { render };"
    _css = panel_style()
    _page = traitlets.Bytes().tag(sync=True)

    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._acting = threading.RLock()  # an observer may act on this very widget
        super().__init__(_page=self._packed())
        self.on_msg(self._receive)

    @property
    def _html(self) -> str:
        return self._shown.html

    def _packed(self) -> bytes:
        return zlib.compress(self._html.encode(errors="replace"), _COMPRESSION)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        with self._acting:
            self._act(message["action"], str(message.get("value", "")))

    def _act(self, action: str, value: str) -> None:
        self._shown.receive(action, value)
        self._page = self._packed()


class Panel(HtmlWidget):
    """Shows a controller. Its traits follow the game on the board."""

    position = traitlets.Any(read_only=True)
    moves = traitlets.Any((), read_only=True)
    outcome = traitlets.Any(read_only=True)

    def __init__(self, controller: Controller) -> None:
        self._screen = Screen(controller)
        super().__init__(self._screen)
        self._publish()

    @property
    def game(self) -> Any:
        """A copy of the game on the board, if there is one."""
        game = self._screen.chain()[-1].game
        return game and game.copy()

    def _act(self, action: str, value: str) -> None:
        super()._act(action, value)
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
    """Its `step` is the number of steps shown, and can be set or linked."""

    step = traitlets.Int()

    def _values(self) -> dict[str, Any]:
        replay: Any = self._screen.controller
        return super()._values() | {"step": replay.playback.shown}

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
