"""Files in a page without code: saving is a download, and loading is a file chooser."""

import base64
import json
import re
import tempfile
from pathlib import Path

from markupsafe import Markup

from venables.common.files.reading import MAX_TEXT_BYTES
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, tag
from venables.errors import VenablesError

_NAME_LENGTH = 60
# For a class's files together.
MAX_UPLOAD_BYTES = 50 * 2**20


class Transfers:
    """Controllers write and read files here as they would anywhere, and the page carries them in and out.

    kept_in: where learners' work is kept, in words; None while it cannot be.
    can_paint: whether matplotlib is at hand, for GIFs and PNGs.
    """

    def __init__(self, kept_in: str | None, *, can_paint: bool) -> None:
        self.kept_in, self.can_paint = kept_in, can_paint
        self._scratch = tempfile.TemporaryDirectory(prefix="venables-")
        self._outgoing, self._incoming = (Path(self._scratch.name, name) for name in ("out", "in"))
        self._outgoing.mkdir()
        self._incoming.mkdir()
        self._downloads = 0

    def outgoing(self, name: str) -> Path:
        """A file that is written here becomes a download."""
        return self._outgoing / name

    def incoming(self, upload: str) -> Path:
        """The one file that the user chose, under as much of its name as is safe."""
        (name, content), *_ = uploaded(upload)
        for earlier in self._incoming.iterdir():
            earlier.unlink()
        file = self._incoming / (re.sub(r"[^\w .()-]", "_", name)[-_NAME_LENGTH:].strip(". ") or "file")
        file.write_bytes(content)
        return file

    def take_download(self) -> Markup | None:
        """Asks the page to download a file that has been written whole."""
        file = next((file for file in self._outgoing.iterdir() if file.suffix != ".partial"), None)
        if file is None:
            return None
        content, self._downloads = base64.b64encode(file.read_bytes()).decode(), self._downloads + 1
        file.unlink()
        return tag(
            "div", hidden=True, data_download=file.name, data_content=content, data_serial=self._downloads
        )

    def without_folders(self, message: str) -> str:
        """To the user, a file here has only its name."""
        return re.sub(rf"{re.escape(self._scratch.name)}[/\\](?:in|out)[/\\]", "", message)


class BrowserFiles(Files):
    has_disk = False

    def __init__(self, transfers: Transfers, name: str = "") -> None:
        self._transfers, self._name, self.can_paint = transfers, name, transfers.can_paint

    def named(self, name: str) -> "BrowserFiles":
        return BrowserFiles(self._transfers, name)

    def name_field(self) -> None:
        return None

    def load_button(self, text: str = "Load", action: str = "load") -> Markup:
        return chooser(text, action)

    def path_to_read(self, value: str) -> Path:
        return self._transfers.incoming(value)

    def path_to_write(self) -> Path:
        return self._transfers.outgoing(self._name)

    def place_of(self, file: Path) -> str | None:
        return self._transfers.kept_in


def uploaded(upload: str) -> list[tuple[str, bytes]]:
    """The name and content of each file that the page sent. It cuts off what is past the limit."""
    files = [(str(file["name"]), base64.b64decode(file["content"])) for file in json.loads(upload)]
    if not files:
        raise VenablesError("No file was chosen.")
    return files


def chooser(text: str, action: str, limit: int = MAX_TEXT_BYTES, **kind: bool) -> Markup:
    """A button that opens the browser's file chooser."""
    control = tag("input", type="file", data_upload=action, data_limit=limit + 1, **kind)
    return tag("label", text, control, class_="vn-chooser")


def class_choosers(action: str) -> Markup:
    return box(
        "bar",
        chooser("Choose the files", action, MAX_UPLOAD_BYTES, multiple=True),
        chooser("Choose a folder", action, MAX_UPLOAD_BYTES, webkitdirectory=True),
    )
