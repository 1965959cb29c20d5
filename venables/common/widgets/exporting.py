"""A replay's button for saving a GIF, which takes long enough to need the background."""

from abc import abstractmethod
from concurrent.futures import Future
from pathlib import Path

from markupsafe import Markup

from venables.common.background import in_background
from venables.common.widgets.controls import WithFile
from venables.common.widgets.html import button, join

_POLL_MILLISECONDS = 300


class WithGif(WithFile):
    file_name = "game.gif"
    _export: Future[None] | None = None

    @abstractmethod
    def save_gif(self, path: Path) -> None: ...

    def on_save(self, _: str) -> None:
        if not self._export:
            path = self.path_to_write()
            self._export = in_background(lambda: self.save_gif(path))

    def export_delay(self) -> int | None:
        return _POLL_MILLISECONDS if self._export else None

    def export_notice(self) -> str | None:
        if not (self._export and self._export.done()):
            return None
        export, self._export = self._export, None
        export.result()
        return "The animation is saved."

    def gif_rows(self) -> list[tuple[str, Markup]]:
        """For a drawer. A browser cannot paint one, and gets none."""
        if self.exchange and not self.exchange.can_paint:
            return []
        save = button("Saving…" if self._export else "Save GIF", "save", enabled=not self._export)
        return [("Animation", join((self.file_field(), save)))]
