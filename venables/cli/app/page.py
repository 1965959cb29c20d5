"""The home page as a widget. Each browser tab has one, in a kernel of its own."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from venables.cli.app import FOLDER, LESSONS
from venables.common.widgets.html import box
from venables.common.widgets.panel import PANEL_SCRIPT, HtmlWidget
from venables.common.words import digest
from venables.errors import VenablesError
from venables.site.build import lesson_texts
from venables.site.home import Home, home_style
from venables.site.transfers import Transfers

_PROGRESS = "progress"
_WITHOUT_FRAME = "#main, #rendered_cells { display: none !important; }"


class AppVisit:
    """It is empty until the page says which browser it is in, since that decides whose work to open."""

    def __init__(self, folder: Path, lessons: Sequence[Path]) -> None:
        self._folder, self._lessons = folder, lessons
        self.home: Home | None = None
        self.html = ""

    def receive(self, action: str, value: str) -> None:
        if action == "browser":
            self._open(value)
        elif self.home:
            self.home.receive(action, value)
            self.html = self.home.html

    def _open(self, browser: str) -> None:
        station = digest(browser.encode())
        transfers = Transfers(f"{self._folder.name}/", can_paint=True)
        try:
            self.home = Home(self._folder, transfers, lesson_texts(self._lessons), station=station)
        except VenablesError as error:  # a lesson may have been edited since the server began
            problem = box("problem", f"{error} Correct that, and reload this page.", role="alert")
            self.html = str(box("site", box("panel", problem), data_page="", data_title="Venables"))


class AppPage(HtmlWidget):
    """An action's value comes in parts, because a websocket limits the size of a message."""

    _esm = PANEL_SCRIPT + Path(__file__).with_name("page.js").read_text("utf-8")
    _css = home_style() + _WITHOUT_FRAME

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        lessons = [Path(file) for file in json.loads(os.environ[LESSONS])]
        super().__init__(AppVisit(Path(os.environ[FOLDER], _PROGRESS), lessons))

    def _receive(self, widget: object, message: dict[str, Any], buffers: Any) -> None:
        if message["is_first"]:
            self._parts = []
        self._parts += map(bytes, buffers)
        if message["is_last"]:
            value, self._parts = b"".join(self._parts).decode(), []
            super()._receive(widget, {"action": message["action"], "value": value}, ())
