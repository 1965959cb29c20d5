"""The one widget view. A controller renders HTML, and the page sends back named actions."""

import threading
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from venables.common.widgets.html import box, button, tag
from venables.errors import VenablesError

_HERE = Path(__file__).parent


class Controller(ABC):
    """A widget's state. An element with `data-action="undo"` calls `on_undo(value)`.

    An action may return a notice to show. While there is a `guest`, it is shown in this one's place.
    """

    label: str
    guest: "Controller | None" = None

    @property
    def game(self) -> Any:
        """The game on the board, if there is one."""
        return None

    @abstractmethod
    def render(self) -> Markup: ...

    def handle(self, action: str, value: str) -> str | None:
        # A doubled click can arrive for a view that the first click has just replaced.
        handler = getattr(self, f"on_{action}", None)
        return handler(value) if handler else None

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
        self._notice = self._problem = ""
        self._acting = threading.Lock()
        super().__init__(_html=self._page(controller.render()))
        self.on_msg(self._receive)

    @property
    def game(self) -> Any:
        """A copy of the game on the board, if there is one."""
        game = self._chain()[-1].game
        return game and game.copy()

    def _chain(self) -> list[Controller]:
        """The controller, its guest, and so on. The last is on screen."""
        chain = [self._controller]
        while guest := chain[-1].guest:
            chain.append(guest)
        return chain

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        action, value = message["action"], str(message.get("value", ""))
        with self._acting:
            # Each view of a widget runs its own timer; only the first tick of a revision counts.
            if action == "tick" and value != str(self._revision):
                return
            if action != "tick":
                self._notice = self._problem = ""
            try:
                self._act(action, value)
            except Exception as error:  # a callback's exception would otherwise show nowhere
                self._problem = _describe(error)
            try:
                body = self._chain()[-1].render()
            except Exception as error:
                body, self._problem = Markup(), _describe(error)
            self._revision += 1
            self._html = self._page(body)

    def _act(self, action: str, value: str) -> None:
        *hosts, shown = self._chain()
        if action == "leave" and hosts:
            hosts[-1].guest = None
        else:
            self._notice = shown.handle(action, value) or self._notice

    def _page(self, body: Markup) -> str:
        *hosts, shown = self._chain()
        page = tag(
            "div",
            box("problem", self._problem, role="alert"),
            box("notice", self._notice, role="status"),
            box("host", button(f"← Back to the {hosts[-1].label.split()[-1]}", "leave") if hosts else None),
            tag("div", body, data_key=shown.label),
            box("keys", "Arrows play or choose · Tab moves on · Enter presses · Esc leaves"),
            class_="vn-panel",
            role="group",
            tabindex="0",
            aria_label=shown.label,
            data_revision=self._revision,
            data_tick=shown.tick_delay(),
            data_lm_suppress_shortcuts="true",
        )
        return str(page)

    def __repr__(self) -> str:
        return f"<{self._controller.label}: run this cell in Jupyter to use it>"


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, VenablesError) else f"{type(error).__name__}: {error}"
