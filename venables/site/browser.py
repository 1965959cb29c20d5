"""The home page in Pyodide. Its folder is in memory, and the page mirrors that to the browser's storage."""

import json
from collections.abc import Mapping
from pathlib import Path

from venables.site.home import Home
from venables.site.transfers import Transfers

KEPT_IN = "this browser"


class Visit:
    """Messages are JSON. `stored` has each file that changed on the sender's side, or null if it is gone.

    With `again`, the last answer was not stored, since another tab had written one of its files meanwhile.
    """

    def __init__(self, folder: Path, lessons: Path) -> None:
        self._folder = folder
        self._lessons = [
            (file.name.partition("-")[2], file.read_text("utf-8")) for file in sorted(lessons.glob("*"))
        ]
        self._files: dict[str, str] = {}
        self._transfers = Transfers(KEPT_IN, can_paint=False)
        # What the last answer wrote over, and the page that its action was meant for.
        self._replaced: dict[str, str | None] = {}
        self._page = ""
        self.home: Home | None = None

    def answer(self, request: str) -> str:
        message = json.loads(request)
        if message["again"]:
            self._write(self._replaced)
            self.home = None
        else:
            self._page = self.home.page if self.home else ""
        self._write(message["stored"])
        if self.home is None:
            self.home = Home(
                self._folder, self._transfers, self._lessons, message["address"], page=self._page
            )
        self.home.receive(message["action"], message["value"])
        return json.dumps({"html": self.home.html, "stored": self._changes()})

    def _write(self, changes: Mapping[str, str | None]) -> None:
        for name, text in changes.items():
            file = self._folder / name
            if text is None:
                file.unlink(missing_ok=True)
                self._files.pop(name, None)
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, "utf-8", errors="replace")
                self._files[name] = text

    def _changes(self) -> dict[str, str | None]:
        files = filter(Path.is_file, self._folder.rglob("*"))
        before = self._files
        self._files = {file.relative_to(self._folder).as_posix(): file.read_text("utf-8") for file in files}
        changed = [name for name in before | self._files if self._files.get(name) != before.get(name)]
        self._replaced = {name: before.get(name) for name in changed}
        return {name: self._files.get(name) for name in changed}
