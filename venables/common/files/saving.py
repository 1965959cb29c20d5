"""Writing a file so that a failure leaves the old one whole."""

import json
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from venables.errors import VenablesError


def refuse_existing(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.exists():
            raise VenablesError(f"{path} already exists. Choose another name, or add --overwrite.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file that takes the name `path` only once it is whole."""
    scratch = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    try:
        if path.is_dir():
            raise VenablesError(f"Cannot write {path}: it is a folder.")
        scratch.touch()
    except OSError as error:
        raise VenablesError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise VenablesError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        scratch.unlink(missing_ok=True)


def write_json(path: Path, kind: str, version: int, content: dict[str, Any]) -> None:
    write_content(path, {"format": kind, "version": version, **content})


def write_content(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps(content, indent=2, ensure_ascii=False)
    with replacing(path) as scratch:
        scratch.write_text(f"{text}\n", encoding="utf-8")
