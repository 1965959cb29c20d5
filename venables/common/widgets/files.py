"""How a widget saves and loads. In a notebook that is by a file's name, on the disk."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup

from venables.common.files.paths import as_path
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import button, field
from venables.errors import VenablesError


class Files(Part, ABC):
    """A controller reads and writes the paths that this gives, wherever its user's files really are."""

    # Whether the user names places on a disk, and whether matplotlib is at hand for GIFs and PNGs.
    has_disk: bool
    can_paint: bool

    @abstractmethod
    def named(self, name: str) -> "Files":
        """A part of the same kind for another widget, which proposes this name for its file."""

    @abstractmethod
    def name_field(self) -> Markup | None: ...

    @abstractmethod
    def load_button(self, text: str = "Load", action: str = "load") -> Markup: ...

    @abstractmethod
    def path_to_read(self, value: str) -> Path:
        """`value` is that of the load button's action."""

    @abstractmethod
    def path_to_write(self) -> Path: ...

    @abstractmethod
    def place_of(self, file: Path) -> str | None:
        """Where a file that the widget keeps by itself is, in words. None if it will not last."""


class DiskFiles(Files):
    has_disk = can_paint = True

    def __init__(self, name: str = "") -> None:
        self._name = name
        self._warned_of: Path | None = None

    def named(self, name: str) -> "DiskFiles":
        return DiskFiles(name)

    def actions(self) -> Actions:
        return {"file": self._rename}

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        if action not in ("save", "tick"):
            self._warned_of = None  # the warning has left the screen
        return proceed()

    def _rename(self, name: str) -> None:
        self._name = name

    def name_field(self) -> Markup:
        return field("File", "file", self._name)

    def load_button(self, text: str = "Load", action: str = "load") -> Markup:
        return button(text, action)

    def path_to_read(self, value: str) -> Path:
        return as_path(self._name.strip())

    def path_to_write(self) -> Path:
        """A file that exists is replaced only at the second asking."""
        path = as_path(self._name.strip())
        if path.exists() and path != self._warned_of:
            self._warned_of = path
            raise VenablesError(f"{path} already exists. Save again to replace it, or change the name.")
        self._warned_of = None
        return path

    def place_of(self, file: Path) -> str:
        return str(Path(file.parent.name, file.name))
