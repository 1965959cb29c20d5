"""Players that are Python files."""

import sys
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from venables.common.files.reading import MAX_TEXT_BYTES, read_bytes, read_errors
from venables.common.runs.players import Roster
from venables.common.words import digest, never_a_formula
from venables.errors import VenablesError


@dataclass(frozen=True)
class PlayerFile:
    """It carries its source, so that a worker needs no shared disk and a later edit cannot get in."""

    name: str
    path: Path
    source: bytes

    @cached_property
    def digest(self) -> str:
        return digest(self.source)

    def __call__(self, game: Any, rng: Any) -> Any:
        return imported(self)(game, rng)

    def trace(self, frames: traceback.StackSummary) -> str:
        """The frames from this file's first on, without the folder's name."""
        files = [frame.filename for frame in frames]
        own = frames[files.index(str(self.path)) :] if str(self.path) in files else []
        return "".join(traceback.StackSummary.from_list(own).format()).replace(str(self.path), self.path.name)


def is_python_file(name: str) -> bool:
    return name.lower().endswith(".py")


def read_player(path: Path, roster: Roster[Any, Any], levels: Collection[str] = ()) -> PlayerFile:
    """`levels` are the built-in players that it will meet."""
    name = never_a_formula(path.stem.strip().encode(errors="replace").decode())
    is_taken = roster.is_reserved(name) or name.lower() in levels
    return PlayerFile(f"{name} (own)" if is_taken else name, path.absolute(), read_bytes(path))


def python_files(folder: Path) -> list[Path]:
    """Hidden files are left out: macOS puts one beside each file on a foreign disk."""
    with read_errors(folder, ""):
        paths = [path for path in folder.iterdir() if is_python_file(path.name) and path.is_file()]
    return sorted(path for path in paths if not path.name.startswith("."))


@cache
def imported(file: PlayerFile) -> Callable[[Any, Any], Any]:
    """Run the file, and return its `play`."""
    if len(file.source) > MAX_TEXT_BYTES:
        raise VenablesError(f"It is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB.")
    module = sys.modules[f"player_{file.digest}"] = ModuleType(f"player_{file.digest}")
    module.__file__ = str(file.path)
    sys.path.append(str(file.path.parent))  # last, so that a classmate's random.py hides nothing
    try:
        exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise VenablesError(f"Importing it raised {type(error).__name__}: {error}") from error
    play: Callable[[Any, Any], Any] | None = getattr(module, "play", None)
    if not callable(play):
        raise VenablesError("It has no function play(game, rng).")
    return play
