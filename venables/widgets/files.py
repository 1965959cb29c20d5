"""A file name typed into a widget."""

from pathlib import Path

from markupsafe import Markup

from venables._files import as_path
from venables.errors import VenablesError
from venables.widgets.html import field


class FileField:
    def __init__(self, name: str) -> None:
        self.name = name
        self._warned_of: Path | None = None

    @property
    def path(self) -> Path:
        return as_path(self.name.strip())

    def path_to_write(self) -> Path:
        """A file that exists is replaced only at the second asking."""
        path = self.path
        if path.exists() and path != self._warned_of:
            self._warned_of = path
            raise VenablesError(f"{path} already exists. Save again to replace it, or change the name.")
        self._warned_of = None
        return path

    def render(self) -> Markup:
        return field("File", "file", self.name)
