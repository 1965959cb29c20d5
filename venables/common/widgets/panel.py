"""Carries a screen's HTML to Jupyter, and the page's actions back."""

import threading
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from venables.common.widgets.controller import Controller
from venables.common.widgets.screen import Screen

_HERE = Path(__file__).parent


class Panel(anywidget.AnyWidget):
    """Shows a controller, and passes clicks and keys on to it."""

    _esm = (_HERE / "panel.js").read_text(encoding="utf-8")
    _css = (_HERE / "panel.css").read_text(encoding="utf-8")
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self, controller: Controller) -> None:
        self._screen = Screen(controller)
        self._acting = threading.Lock()
        super().__init__(_html=self._screen.html)
        self.on_msg(self._receive)

    @property
    def game(self) -> Any:
        """A copy of the game on the board, if there is one."""
        game = self._screen.chain()[-1].game
        return game and game.copy()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        with self._acting:
            self._screen.receive(message["action"], str(message.get("value", "")))
            self._html = self._screen.html

    def __repr__(self) -> str:
        return f"<{self._screen.controller.label}: run this cell in Jupyter to use it>"
