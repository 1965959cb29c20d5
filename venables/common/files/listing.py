"""The files in a folder or a zip, as one flat list. Nothing is unpacked to disk."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePath, PureWindowsPath

from venables.common.files.reading import MAX_TEXT_BYTES, read_errors
from venables.errors import VenablesError

# For a zip, and for each subfolder.
MAX_FILES = 10_000
# For a zip, both as it is and unpacked.
MAX_ZIP_BYTES = 500 * 2**20
# What systems and tools leave beside a person's work. Hidden files are passed over too.
_LITTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_IS_LITTER = "It is hidden, or a tool has left it."
_IS_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class ListedFile:
    """A file, or a folder if it has no `reader`. One with a `problem` cannot be used.

    `parts` lead to it from the top of what was listed. `place` is its whole path, through any zip, and is a
    `Path` only if it lies on the disk. `download` names the one that it came in, where there may be several.
    """

    parts: tuple[str, ...]
    place: PurePath
    size: int = 0
    reader: Callable[[int], bytes] | None = None
    problem: str = ""
    download: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return "/".join((*self.download, *self.parts))

    @property
    def is_litter(self) -> bool:
        return self.problem == _IS_LITTER

    def read(self, limit: int = MAX_TEXT_BYTES + 1) -> bytes:
        """At most so many bytes. The default is enough for `decoded` to refuse a file as too large."""
        assert self.reader
        return self.reader(limit)

    def refused(self, problem: str) -> "ListedFile":
        return replace(self, size=0, reader=None, problem=problem)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_python_file(name: str) -> bool:
    return name.lower().endswith(".py")


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LITTER


def in_memory(name: str, content: bytes) -> ListedFile:
    """A file that a browser has sent. Its name may have folders."""
    entry = ListedFile(
        _parts_of(name) or ("file",), PurePath(name), len(content), lambda limit: content[:limit]
    )
    return entry.refused(_IS_LITTER) if any(map(_is_litter, entry.parts)) else entry


def on_disk(path: Path) -> list[ListedFile]:
    """A file, or a folder with all that it holds. Each entry's parts begin with this name."""
    entries = list(islice(_walk(path, (_composed(path.name),)), MAX_FILES + 2))
    if len(entries) > MAX_FILES + 1:
        return [entries[0].refused(f"It holds more than the limit of {MAX_FILES:,} files.")]
    return entries


def children(folder: Path) -> list[Path]:
    with read_errors(folder, ""):
        return sorted(folder.iterdir())


def as_child(path: Path) -> list[ListedFile]:
    """As `on_disk`, for what lies in a folder and was not itself asked for."""
    return [ListedFile((path.name,), path, problem=_IS_LITTER)] if _is_litter(path.name) else on_disk(path)


def _walk(path: Path, parts: tuple[str, ...]) -> Iterator[ListedFile]:
    entry = ListedFile(parts, path)
    if os.path.isfile(path):  # noqa: PTH113  never raises
        yield replace(entry, size=path.stat().st_size, reader=partial(_read_file, path))
        return
    try:
        inside = sorted(path.iterdir())
    except OSError as error:
        yield entry.refused(f"It cannot be read: {error.strerror}.")
        return
    yield entry
    for child in inside:
        if _is_litter(child.name):
            yield ListedFile((*parts, child.name), child, problem=_IS_LITTER)
        else:
            yield from _walk(child, (*parts, _composed(child.name)))


def _read_file(path: Path, limit: int) -> bytes:
    with read_errors(path, ""), path.open("rb") as file:
        return file.read(limit)


def in_zip(file: ListedFile, limit: int = MAX_ZIP_BYTES) -> list[ListedFile]:
    """What a zip holds, if that is at most `limit` bytes. Each entry's parts begin with the zip's own."""
    too_large = f"It holds more than the limit of {limit // 2**20:,} MB."
    if file.size > limit:
        raise VenablesError(too_large)
    content = file.read(file.size)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _ZIP_ERRORS:
        raise VenablesError("It is no zip, or it is damaged or cut off.") from None
    if len(archive.infolist()) > MAX_FILES:
        raise VenablesError(f"It holds more than the limit of {MAX_FILES:,} files.")
    members = (_member(file, archive, info) for info in archive.infolist())
    entries = list(dict.fromkeys(filter(None, members)))  # all that a folder of litter holds is one entry
    if sum(entry.size for entry in entries) > limit:
        raise VenablesError(too_large)
    return sorted(entries, key=lambda entry: entry.parts)


def _member(file: ListedFile, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> ListedFile | None:
    name = info.filename
    if not info.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    given = _parts_of(name)
    parts = tuple(part for part in given if part != ".." and not PureWindowsPath(part).drive)
    if not parts:
        return None
    litter = next((depth for depth, part in enumerate(parts, start=1) if _is_litter(part)), None)
    parts = parts[:litter]
    entry = ListedFile((*file.parts, *parts), PurePath(file.place, *parts), download=file.download)
    if litter:
        return entry.refused(_IS_LITTER)
    if parts != given:
        return entry.refused("Its name leads out of the zip.")
    if name.endswith(("/", "\\")):
        return entry
    if info.flag_bits & _IS_ENCRYPTED:
        return entry.refused("It is locked with a password.")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without bound
        return entry.refused("It is packed by an unusual method. Zip it again with the standard one.")
    return replace(entry, size=info.file_size, reader=partial(_read_member, archive, info, entry.place.name))


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str, limit: int) -> bytes:
    try:
        with archive.open(info) as file:
            return file.read(min(limit, info.file_size))
    except _ZIP_ERRORS:
        raise VenablesError(f"Cannot read {name}: its zip is damaged.") from None


def _parts_of(name: str) -> tuple[str, ...]:
    return tuple(part for part in _composed(name).replace("\\", "/").split("/") if part not in ("", "."))


def _composed(name: str) -> str:
    """macOS keeps an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)
