"""Reading users' JSON and TOML files, within limits and with errors that say where."""

import io
import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from venables.common.checks import keys, shown
from venables.errors import VenablesError

T = TypeVar("T")

MAX_TEXT_BYTES = 8 * 2**20
MAX_NESTING = 50

_TOO_DEEP = f"It is nested deeper than the limit of {MAX_NESTING} levels."
# tomllib's time and memory grow with the square of a dotted key's length, so it must not see a long one.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_NESTING},}}+(?P<end>[=\]])?")
_SURROGATE = re.compile("[\ud800-\udfff]")


@contextmanager
def read_errors(path: Path, if_not_text: str) -> Iterator[None]:
    """Turns a failure to open or decode the file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise VenablesError(f"Cannot read {path}: {error.strerror or error}.") from None
    except UnicodeError:
        raise VenablesError(f"{path} {if_not_text}") from None


def read_text(path: Path) -> str:
    """A file's text, from UTF-8 or UTF-16, with or without a byte order mark, and any line ends."""
    with read_errors(path, "is not UTF-8 or UTF-16 text, or it is cut off. Save it as UTF-8."):
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
        if len(data) > MAX_TEXT_BYTES:
            raise VenablesError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB.")
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()


def check_version(found: object, newest: int, kind: str) -> None:
    if type(found) is not int or found < 1:
        raise VenablesError(f"A {kind} needs its format version, such as {newest}; found {shown(found)}.")
    if found > newest:
        raise VenablesError(
            f"This {kind} has format version {found}, newer than the {newest} known here. Upgrade venables."
        )


def check_length(count: int, limit: int, noun: str) -> None:
    if count > limit:
        raise VenablesError(f"A file holds a game of at most {limit:,} {noun}, and this one has {count:,}.")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Says where in a file the error inside arose."""
    try:
        yield
    except VenablesError as error:
        raise type(error)(f"{where}: {error}") from None


def format_of(path: Path) -> str:
    """What kind of file `write_json` made this, or "" if it does not say."""
    named = re.search(r'"format"\s*:\s*"([\w ]*)"', read_text(path))
    return named[1] if named else ""


def read_json(path: Path, kind: str, newest: int, parts: tuple[str, ...]) -> dict[str, Any]:
    """A file from `write_json`, with exactly these parts."""
    return read_content(path, lambda content: checked_content(content, kind, newest, parts))


def read_content(path: Path, interpret: Callable[[object], T]) -> T:
    """What `interpret` makes of a JSON file's plain data. An error names the file."""
    text = read_text(path)
    with located(str(path)):
        return interpret(_parse(json.loads, "JSON", text))


def checked_content(
    content: object, kind: str, newest: int, parts: tuple[str, ...], optional: tuple[str, ...] = ()
) -> dict[str, Any]:
    """Plain data of this kind, from a file or not, with these parts and no others."""
    _check_nesting(content)
    if _SURROGATE.search(json.dumps(content, ensure_ascii=False)):
        raise VenablesError("It holds half of a character, written as \\ud800 or the like.")
    if not isinstance(content, dict) or content.get("format") != kind:
        raise VenablesError(f'This is not a {kind} file, which would say "format": "{kind}".')
    check_version(content.get("version"), newest, f"{kind} file")
    keys(content, ("format", "version", *parts, *optional))
    for part in parts:
        if part not in content:
            raise VenablesError(f'"{part}" is missing.')
    return content


def parse_toml(text: str) -> dict[str, Any]:
    for run in _LONG_DOTTED_KEY.finditer(text):
        # A short run that does not end as a key does is prose, such as "1. 2. 3.".
        if run["end"] or run[0].count(".") > 20 * MAX_NESTING:
            raise VenablesError(_TOO_DEEP)
    return _parse(tomllib.loads, "TOML", text)


def _parse(loads: Callable[[str], T], language: str, text: str) -> T:
    try:
        document = loads(text)
    except RecursionError:
        raise VenablesError(_TOO_DEEP) from None
    except ValueError as error:
        raise VenablesError(f"This is not valid {language}, or it is cut off: {error}.") from None
    _check_nesting(document)
    return document


def _check_nesting(document: object) -> None:
    level: list[Any] = [document]
    for _ in range(MAX_NESTING):
        inside = (
            part.values() if isinstance(part, dict) else part
            for part in level
            if isinstance(part, dict | list)
        )
        level = list(chain.from_iterable(inside))
    if any(isinstance(part, dict | list) for part in level):
        raise VenablesError(_TOO_DEEP)
