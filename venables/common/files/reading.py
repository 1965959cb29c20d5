"""Reading users' JSON and TOML files, within limits and with errors that say where."""

import io
import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from venables.common.checks import shown
from venables.common.plain_data import Json, JsonTable
from venables.errors import VenablesError

T = TypeVar("T")

MAX_TEXT_BYTES = 8 * 2**20
MAX_NESTING = 50

_NOT_TEXT = "is not UTF-8 or UTF-16 text, or it is cut off. Save it as UTF-8."
_TOO_DEEP = f"It is nested deeper than the limit of {MAX_NESTING} levels."
# tomllib's time and memory grow with the square of a dotted key's length, so it must not see a long one.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_NESTING},}}+(?P<end>[=\]])?")
_CURLY_QUOTES = "“”„«»\N{LEFT SINGLE QUOTATION MARK}’"


@contextmanager
def read_errors(path: Path | str, if_not_text: str) -> Iterator[None]:
    """Turns a failure to open or decode the file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise VenablesError(f"Cannot read {path}: {error.strerror or error}.") from None
    except UnicodeError:
        raise VenablesError(f"{path} {if_not_text}") from None


def read_bytes(path: Path) -> bytes:
    """A file's content, or enough of it for `decoded` to refuse it as too large."""
    with read_errors(path, _NOT_TEXT), path.open("rb") as file:
        return file.read(MAX_TEXT_BYTES + 1)


def decoded(data: bytes, name: Path | str) -> str:
    """A file's text, from UTF-8 or UTF-16, with or without a byte order mark, and any line ends."""
    if len(data) > MAX_TEXT_BYTES:
        raise VenablesError(f"{name} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB.")
    with read_errors(name, _NOT_TEXT):
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def check_version(found: object, newest: int, kind: str) -> None:
    if type(found) is not int or found < 1:
        instead = "this has none" if found is None else f"found {shown(found)}"
        raise VenablesError(f"A {kind} needs its format version, such as {newest}; {instead}.")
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


@contextmanager
def without_traceback() -> Iterator[None]:
    """A notebook shows only the message of an error from inside, as the mistake is in a file, not in code."""
    try:
        yield
    except VenablesError as error:
        vars(error).update(_render_traceback_=partial(list, [str(error)]))  # IPython's hook
        raise


def from_file(file: Path, parse: Callable[[str], T]) -> T:
    """What `parse` makes of a file's text. An error names the file."""
    text = read_text(file)
    with located(str(file)):
        return parse(text)


def parse_json(text: str) -> Json:
    content: Json = _parse(json.loads, "JSON", text)
    return content


def parse_toml(text: str) -> JsonTable:
    for run in _LONG_DOTTED_KEY.finditer(text):
        # A short run that does not end as a key does is prose, such as "1. 2. 3.".
        if run["end"] or run[0].count(".") > 20 * MAX_NESTING:
            raise VenablesError(_TOO_DEEP)
    try:
        return _parse(tomllib.loads, "TOML", text)
    except VenablesError as error:
        raise VenablesError(f"{error}{_advice_on_toml(text, str(error))}") from None


def _advice_on_toml(text: str, error: str) -> str:
    """What a word processor or a habit has put at the place that the error names."""
    place = re.search(r"at line (\d+), column (\d+)", error)
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    rest = line[int(place[2]) - 1 :]
    if rest.startswith(tuple(_CURLY_QUOTES)) or line.rstrip().endswith(tuple(_CURLY_QUOTES)):
        return ' Use straight quotes, as in "this", in place of curly ones.'
    if rest.startswith("\N{NO-BREAK SPACE}"):
        return " There is a no-break space. Type a plain one in its place."
    if "Invalid value" not in error:
        return ""
    if re.match(r"(true|false|yes|no)\s*($|[,}#])", rest, re.IGNORECASE):
        return " Write true or false, in small letters."
    return " Put text in quotes." if rest[:1].isalpha() else ""


def _parse(loads: Callable[[str], T], language: str, text: str) -> T:
    try:
        document = loads(text)
    except RecursionError:
        raise VenablesError(_TOO_DEEP) from None
    except ValueError as error:
        raise VenablesError(f"This is not valid {language}, or it is cut off: {error}.") from None
    check_nesting(document)
    return document


def check_nesting(document: object) -> None:
    level = [document]
    for _ in range(MAX_NESTING):
        inside = (
            part.values() if isinstance(part, dict) else part
            for part in level
            if isinstance(part, dict | list)
        )
        level = list(chain.from_iterable(inside))
    if any(isinstance(part, dict | list) for part in level):
        raise VenablesError(_TOO_DEEP)
