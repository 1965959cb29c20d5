"""The one widget view. A controller renders HTML, and the page sends back named actions."""

import threading
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from venables.engine.game import Game
from venables.errors import VenablesError
from venables.widgets.html import tag

_HERE = Path(__file__).parent


class Controller(ABC):
    """A widget's state. An element with `data-action="undo"` calls `on_undo(value)`."""

    label: str

    @property
    def game(self) -> Game | None:
        """The game on the board, if there is one."""
        return None

    @abstractmethod
    def render(self) -> Markup: ...

    def tick_delay(self) -> int | None:
        """In how many milliseconds the page should call `on_tick`, if at all."""
        return None


class Panel(anywidget.AnyWidget):
    """Shows a controller, and passes clicks and keys on to it."""

    _esm = (_HERE / "panel.js").read_text(encoding="utf-8")
    _css = (_HERE / "panel.css").read_text(encoding="utf-8")
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._revision = 0
        self._acting = threading.Lock()
        super().__init__(_html=self._page(controller.render(), ""))
        self.on_msg(self._receive)

    @property
    def game(self) -> Game | None:
        """A copy of the game on the board, if there is one."""
        game = self._controller.game
        return game and game.copy()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        action, value = message["action"], str(message.get("value", ""))
        with self._acting:
            # Each view of a widget runs its own timer; only the first tick of a revision counts.
            if action == "tick" and value != str(self._revision):
                return
            problem = ""
            try:
                getattr(self._controller, f"on_{action}")(value)
            except Exception as error:  # a callback's exception would otherwise show nowhere
                problem = _describe(error)
            try:
                body = self._controller.render()
            except Exception as error:
                body, problem = Markup(), _describe(error)
            self._revision += 1
            self._html = self._page(body, problem)

    def _page(self, body: Markup, problem: str) -> str:
        page = tag(
            "div",
            tag("div", problem, class_="vn-problem", role="alert"),
            body,
            class_="vn-panel",
            role="group",
            tabindex="0",
            aria_label=self._controller.label,
            data_revision=self._revision,
            data_tick=self._controller.tick_delay(),
            data_lm_suppress_shortcuts="true",
        )
        return str(page)

    def __repr__(self) -> str:
        return f"<{self._controller.label}: run this cell in Jupyter to use it>"


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, VenablesError) else f"{type(error).__name__}: {error}"
