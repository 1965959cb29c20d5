"""What a learner has done, as a JSON file."""

from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from venables.common import checks
from venables.common.files.paths import PathLike, as_path, expanded, is_folder
from venables.common.files.reading import format_of, located, read_json
from venables.common.files.saving import write_json
from venables.common.signatures import plain_signature
from venables.common.words import never_a_formula
from venables.errors import VenablesError

if TYPE_CHECKING:
    import pandas as pd

FORMAT, FORMAT_VERSION = "venables progress", 1
_LARGEST_COUNT = 10**9

Key = tuple[str, str, str]


@dataclass(frozen=True)
class Entry:
    """One page, exercise or puzzle. `moves` is the shortest solution so far; it and `par` are 0 if none."""

    lesson: str
    item: str
    title: str
    done: bool = False
    attempts: int = 0
    hinted: bool = False
    moves: int = 0
    par: int = 0

    @property
    def key(self) -> Key:
        return self.lesson, self.item, self.title


@dataclass
class Progress:
    """Once it has a `file`, every change is written there."""

    learner: str = ""
    entries: dict[Key, Entry] = field(default_factory=dict)
    file: Path | None = None

    def get(self, key: Key) -> Entry:
        return self.entries.get(key) or Entry(*key)

    def record(self, entry: Entry) -> None:
        before = self.entries.get(entry.key)
        self._merge(entry)
        if self.file and self.entries[entry.key] != before:
            self.keep_in(self.file)

    def keep_in(self, file: Path) -> None:
        """Add what the file holds, then write it all back, so that two widgets can share one file."""
        if file.exists():
            stored = _read(file)
            if self.learner and stored.learner and self.learner.casefold() != stored.learner.casefold():
                raise VenablesError(f"{file} holds the progress of {stored.learner}. Choose another file.")
            self.learner = self.learner or stored.learner
            for entry in stored.entries.values():
                self._merge(entry)
        entries = [asdict(entry) for entry in self.entries.values()]
        write_json(file, FORMAT, FORMAT_VERSION, {"learner": self.learner, "entries": entries})
        self.file = file

    def resume_from(self, file: Path) -> None:
        """Take up a file. The progress that another file holds stays there, and is not mixed in."""
        stored = _read(file)
        if self.file:
            self.entries = {}
        self.learner = stored.learner
        self.keep_in(file)

    def _merge(self, new: Entry) -> None:
        old = self.get(new.key)
        self.entries[new.key] = replace(
            new,
            done=old.done or new.done,
            attempts=max(old.attempts, new.attempts),
            hinted=old.hinted or new.hinted,
            moves=min(filter(None, (old.moves, new.moves)), default=0),
            par=new.par or old.par,
        )


def open_progress(path: PathLike | None) -> Progress:
    progress = Progress()
    if path is not None:
        progress.keep_in(as_path(path))
    return progress


def _read(file: Path) -> Progress:
    content = read_json(file, FORMAT, FORMAT_VERSION, ("learner", "entries"))
    with located(str(file)):
        progress = Progress(checks.instance("learner", content["learner"], str))
        for number, stored in enumerate(checks.instance("entries", content["entries"], list), start=1):
            with located(f"entry {number}"):
                table = checks.instance("An entry", stored, dict)
                for part in fields(Entry):
                    assert isinstance(part.type, type)
                    if part.type is int:
                        checks.integer(part.name, table.get(part.name), 0, _LARGEST_COUNT)
                    else:
                        checks.instance(part.name, table.get(part.name), part.type)
                progress.record(Entry(**{part.name: table[part.name] for part in fields(Entry)}))
    return progress


def _files_in(folder: Path) -> list[Path]:
    """Hidden files and saved games are passed over. Any other stray is reported, lest a learner be missed."""
    visible = sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]"))
    return [path for path in visible if not format_of(path).endswith(" game")]


@plain_signature
def read_progress(files: PathLike | Iterable[PathLike]) -> "pd.DataFrame":
    """A class's progress as one table, with a row for each learner and item.

    A file without a learner's name goes by its own. `moves` and `par` are missing where there are none.

    Args:
        files: A folder of `.json` progress files, one such file, or several.

    Example:
        >>> widget = vn.tutorial(progress="ada.json")
        >>> vn.read_progress("ada.json")[["learner", "item", "done"]]
          learner    item  done
        0     ada  Page 1  True
    """
    import pandas as pd

    paths = []
    for given in files if isinstance(files, Iterable) and not isinstance(files, str) else [files]:
        paths += _files_in(expanded(given)) if is_folder(given) else [as_path(given)]
    if not paths:
        raise VenablesError(f"There are no progress files in {checks.shown(files)}.")

    rows = []
    for path in paths:
        progress = _read(path)
        rows += [
            (progress.learner or path.stem, *astuple(entry), path.name) for entry in progress.entries.values()
        ]
    table = pd.DataFrame(rows, columns=["learner", *(part.name for part in fields(Entry)), "file"])
    for column in ("moves", "par"):
        table[column] = table[column].astype("Int64").mask(table[column] == 0)
    for column in ("learner", "lesson", "item", "title", "file"):
        table[column] = table[column].map(never_a_formula).astype(str)
    return table
