"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from venables.errors import VenablesError

# A scratch file repeats so much of its target's name, which leaves room for an ending on any system.
_NAME_BYTES = 100
_OWNER_MAY_WRITE = stat.S_IRUSR | stat.S_IWUSR
_NEW_FILE_MODE = 0o666


def refuse_existing(*paths: Path | None, overwrite: bool) -> None:
    if overwrite:
        return
    if existing := [path for path in paths if path and path.exists()]:
        raise VenablesError(f"{existing[0]} already exists. Choose another name, or add --overwrite.")


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    """Turns a failure to write, such as a full disk, into one line that names the file."""
    try:
        yield
    except OSError as error:
        raise VenablesError(f"Cannot write {path}: {error.strerror or error}.") from None


def new_scratch(path: Path) -> Path:
    """An empty file beside the one that `path` leads to, and no more open to others than that is."""
    target = _behind_links(path)
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        mode = stat.S_IFREG | _NEW_FILE_MODE
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
        raise VenablesError(f"Cannot write {path}: it is {kind}.")
    name = os.fsencode(target.name)[:_NAME_BYTES].decode(errors="ignore")
    scratch = target.with_name(f"{name}.{secrets.token_hex(4)}.partial")
    scratch.touch(stat.S_IMODE(mode) | _OWNER_MAY_WRITE, exist_ok=False)
    return scratch


def put_in_place(scratch: Path, path: Path) -> None:
    """Give a whole scratch file the place and mode of `path`. If that is refused, both stay."""
    target = _behind_links(path)
    with scratch.open("r+b") as file:
        os.fsync(file.fileno())
    with suppress(OSError):  # the file is new, or its disk has no modes
        shutil.copymode(target, scratch)
    scratch.replace(target)


def _behind_links(path: Path) -> Path:
    return Path(os.path.realpath(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file that takes the name `path` only once it is whole, and is otherwise removed."""
    with write_errors(path):
        scratch = new_scratch(path)
        try:
            yield scratch
            put_in_place(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def locked(lock: Path, patience: float, if_busy: str) -> AbstractContextManager[object]:
    """Keeps other threads and programs out, once it has waited up to so many seconds for them."""
    if sys.platform == "emscripten":  # a browser has one thread, and files of its own
        return nullcontext()
    from filelock import FileLock, Timeout

    with write_errors(lock.parent):
        try:
            return FileLock(lock).acquire(timeout=patience)
        except Timeout:
            raise VenablesError(if_busy) from None
