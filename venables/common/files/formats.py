"""The project's own JSON files. Each says what kind it is, and in which version."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from venables.common import checks
from venables.common.files.paths import PathLike, as_path
from venables.common.files.reading import check_nesting, check_version, from_file, parse_json
from venables.common.files.saving import replacing
from venables.common.plain_data import Json, JsonTable
from venables.errors import VenablesError

T = TypeVar("T")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Format(NamedTuple):
    """`version` is the one that is written. A file has all the `parts`, and may have `optional` ones."""

    name: str
    version: int
    parts: tuple[str, ...]
    optional: tuple[str, ...] = ()

    def content(self, **parts: Json) -> JsonTable:
        return {"format": self.name, "version": self.version, **parts}

    def checked(self, content: object) -> JsonTable:
        """Plain data of this kind, from a file or not."""
        check_nesting(content)
        if _SURROGATE.search(json.dumps(content, ensure_ascii=False)):
            raise VenablesError("It holds half of a character, written as \\ud800 or the like.")
        if not isinstance(content, dict) or content.get("format") != self.name:
            raise VenablesError(f'This is not a {self.name} file, which would say "format": "{self.name}".')
        check_version(content.get("version"), self.version, f"{self.name} file")
        checks.keys(content, ("format", "version", *self.parts, *self.optional))
        if missing := [part for part in self.parts if part not in content]:
            raise VenablesError(f'"{missing[0]}" is missing.')
        return content


def format_in(text: str) -> str:
    """The name of the format that a file's text gives, or "" if it does not say."""
    named = re.search(r'"format"\s*:\s*"([\w ]*)"', text)
    return named[1] if named else ""


def read_json(path: PathLike, interpret: Callable[[object], T]) -> T:
    """What `interpret` makes of a file's plain data."""
    return from_file(as_path(path), lambda text: interpret(parse_json(text)))


def write_json(path: PathLike, content: JsonTable) -> None:
    with replacing(as_path(path)) as scratch:
        scratch.write_text(f"{json.dumps(content, indent=2, ensure_ascii=False)}\n", encoding="utf-8")
