"""Players that are Python files."""

import json
import posixpath
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from numpy.random import Generator

from venables.common.files.reading import MAX_TEXT_BYTES, read_bytes
from venables.common.plain_data import Json
from venables.common.runs.players import BuiltIn, Own, PlayerFunction, Roster
from venables.common.seats import Seated
from venables.common.words import digest, never_a_formula, one_line
from venables.errors import VenablesError


@dataclass(frozen=True)
class PlayerFile:
    """It carries its source, so that a worker needs no shared disk and a later edit cannot get in.

    `path` is absolute for a loose file on the disk, and otherwise its name within the hand-in. `belongings`
    are the name and content of each helper and data file.
    """

    name: str
    path: Path
    source: bytes
    belongings: tuple[tuple[str, bytes], ...] = ()

    @cached_property
    def digest(self) -> str:
        others = [(name, digest(content)) for name, content in sorted(self.belongings)]
        return digest(self.source + (json.dumps(others).encode() if others else b""))

    @cached_property
    def fingerprint(self) -> str:
        """As `digest`, but without the folders that it lies in, which may bear its student's name."""
        home = posixpath.dirname(self._own_name) or "."
        others = [(posixpath.relpath(name, home), digest(content)) for name, content in self.belongings]
        return digest(self.source + json.dumps(sorted(others)).encode())

    @property
    def _own_name(self) -> str:
        return self.path.name if self.path.is_absolute() else self.path.as_posix()

    def __call__(self, game: Seated, rng: Generator) -> Json:
        answer: Json = imported(self)(game, rng)
        return answer

    def copy_into(self, folder: Path) -> Path:
        """Write it with its belongings, and return where it then is."""
        for name, content in (*self.belongings, (self._own_name, self.source)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return folder / self._own_name


def player_name(given: str, roster: Roster[BuiltIn, Own]) -> str:
    return roster.guarded(never_a_formula(one_line(given)) or "unnamed")


def read_player(path: Path, roster: Roster[BuiltIn, Own]) -> PlayerFile:
    return PlayerFile(player_name(path.stem, roster), path.absolute(), read_bytes(path))


@cache
def imported(file: PlayerFile) -> PlayerFunction:
    """Run the file, and return its `play`."""
    if len(file.source) > MAX_TEXT_BYTES:
        raise VenablesError(f"It is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB.")
    sys.path.append(str(file.path.parent))  # last, so that a classmate's random.py hides nothing
    name = _module_name(file)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file.path)
    try:
        exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise VenablesError(f"Importing it raised {type(error).__name__}: {error}") from error
    play: PlayerFunction | None = getattr(module, "play", None)
    if not callable(play):
        raise VenablesError("It has no function play(game, rng).")
    return play


def _module_name(file: PlayerFile) -> str:
    """Its own if that is free, since a process that it spawns imports its functions by that name."""
    name = file.path.stem
    found = None if "." in name or name in sys.modules else find_spec(name)
    return name if found and found.origin == str(file.path) else f"player_{file.digest}"
