"""What a class has handed in: loose files, a subfolder for each student, or a course platform's zip."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from venables.common.files.listing import (
    MAX_ZIP_BYTES,
    Entry,
    children,
    in_memory,
    in_zip,
    is_litter,
    is_zip,
    on_disk,
)
from venables.common.files.paths import PathLike, as_path, expanded, is_folder
from venables.common.files.reading import located, read_errors
from venables.errors import VenablesError

# For a student's own zip.
MAX_HAND_IN_BYTES = 100 * 2**20
# A folder may hold a download, which holds a student's zip, which holds another.
_ZIP_DEPTH = 3
_MOST_ENTRIES = 100_000
# Ada Lovelace_123_assignsubmission_file_ is a folder, or stands before the name of a file.
_MOODLE = re.compile(r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# lovelaceada_LATE_123_4567_player.py, or lovelaceada_123_text.html for what was typed in.
_CANVAS = re.compile(
    r"(?P<student>[^_\s]+)_(?:LATE_|late_)?(?P<id>\d+)_(?:\d{3,}_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# Canvas numbers a file that is handed in again: player-1.py.
_REPEAT = re.compile(r"-\d{1,2}(?=\.\w+$)")


@dataclass
class HandIn:
    """One student's work, or one loose file.

    student: From the platform, with its `id`. Otherwise the name of the subfolder, the zip or the loose file.
    name: What it is called in the folder or download.
    files: By the names that the student gave them, with "/" after a folder or an opened zip.
    problems: A sentence for each file that cannot be used, which begins with its name.
    """

    student: str
    id: str
    name: str
    is_loose: bool
    files: dict[str, Entry] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def gather(paths: PathLike | Iterable[PathLike]) -> list[HandIn]:
    """The hand-ins in a folder or a zip, or in several paths that are each one hand-in or one download.

    A file is read by its `Entry.read`, which raises `VenablesError` if it cannot be.
    """
    return hand_ins_of(entries_in(paths))


def gather_uploads(files: Iterable[tuple[str, bytes]]) -> list[HandIn]:
    """As `gather`, from the name and content of each file."""
    entries = [in_memory(*file) for file in files]
    entries = [entry for entry in entries if not any(map(is_litter, entry.parts))]
    return hand_ins_of(_unwrapped(entries, is_packed=True))


def entries_in(paths: PathLike | Iterable[PathLike]) -> list[Entry]:
    """All that `gather` looks at, before it is sorted by student."""
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    places = [_existing(path) for path in given]
    is_one_folder = len(places) == 1 and places[0].is_dir() and not _on_platform(places[0].name)
    entries = [
        entry for path in (children(places[0]) if is_one_folder else places) for entry in on_disk(path)
    ]
    return _unwrapped(entries, is_packed=False)


def _existing(path: PathLike) -> Path:
    if is_folder(path):
        return expanded(path).resolve()
    file = as_path(path)
    with read_errors(file, ""):
        file.stat()
    return file.parent.resolve() / file.name


def _unwrapped(entries: list[Entry], *, is_packed: bool) -> list[Entry]:
    """Without any zip or folder that only holds the whole class."""
    for _ in range(2 * _ZIP_DEPTH):
        tops = {entry.parts[0] for entry in entries}
        if len(tops) != 1 or _on_platform(top := tops.pop()):
            break
        if entries[0].reader and len(entries[0].parts) == 1 and is_zip(top):
            with located(top):
                inside, is_packed = in_zip(entries[0]), True
        else:
            inside = [entry for entry in entries if len(entry.parts) > 1]
            loose = [it.parts[1] for it in inside if it.reader and _owner(it.parts[1:]).is_loose]
            is_class_of_one = loose and (not is_packed or len(inside) == 1 or "player.py" in loose)
            if is_class_of_one or not inside:
                break
        entries = [replace(entry, parts=entry.parts[1:]) for entry in inside]
    return entries


def hand_ins_of(entries: list[Entry]) -> list[HandIn]:
    hand_ins: dict[tuple[str, str], HandIn] = {}
    for entry in _with_zips_opened(entries):
        owner = _owner(entry.parts)
        is_loose = owner.is_loose and entry.reader is not None
        student = owner.student[:-4] if is_zip(owner.student) else owner.student
        hand_in = hand_ins.setdefault(owner.key, HandIn(student, owner.id, owner.name, is_loose))
        if entry.problem:
            hand_in.problems.append(f"{entry.name}: {entry.problem}")
        elif entry.reader:
            hand_in.files[owner.file if owner.file not in hand_in.files else entry.parts[-1]] = entry
    for hand_in in hand_ins.values():
        if _CANVAS.fullmatch(hand_in.name):
            hand_in.files = _without_repeat_numbers(hand_in.files)
    wrappers = {entry.parts[0] for entry in entries if _owner(entry.parts).name != entry.parts[0]}
    return [it for it in hand_ins.values() if it.files or it.problems or it.name not in wrappers]


class _Owner(NamedTuple):
    """Whose a file is, as in `HandIn`, and what they called the `file`."""

    student: str
    id: str
    name: str
    file: str
    is_loose: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.student, self.id


def _on_platform(name: str) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)


def _owner(parts: tuple[str, ...]) -> _Owner:
    for depth, part in enumerate(parts):
        # Canvas makes no folders, and a student's own data may have a name like one of its files.
        is_in_download = depth == 0 or parts[depth - 1].startswith("submissions")
        if match := _on_platform(part) if is_in_download else _MOODLE.fullmatch(part):
            file = "/".join(filter(None, (match["file"], *parts[depth + 1 :])))
            return _Owner(match["student"], match["id"], part, file or part)
    top = parts[0]
    return _Owner(top, "", top, "/".join(parts[1:]) or top, len(parts) == 1 and not is_zip(top))


def _with_zips_opened(entries: list[Entry]) -> list[Entry]:
    """A zip beside a student's program is its data, such as a trained model, and stays as it is."""
    room = MAX_ZIP_BYTES
    for _ in range(_ZIP_DEPTH):
        with_program = {_owner(entry.parts).key for entry in entries if entry.name.lower().endswith(".py")}
        opened = []
        for entry in entries:
            if not (entry.reader and is_zip(entry.name)) or _owner(entry.parts).key in with_program:
                opened.append(entry)
                continue
            try:
                inside = in_zip(entry, MAX_HAND_IN_BYTES)
            except VenablesError as error:
                inside = [entry.refused(str(error))]
            room -= max(entry.size, sum(member.size for member in inside))
            if room < 0 or len(opened) > _MOST_ENTRIES:
                raise VenablesError(
                    f"The zips hold more than the limit of {MAX_ZIP_BYTES // 2**20} MB or "
                    f"{_MOST_ENTRIES:,} files in all."
                )
            opened += inside or [entry.refused("It is empty.")]
        entries = opened
    return entries


def _without_repeat_numbers(files: dict[str, Entry]) -> dict[str, Entry]:
    """A number stays if it tells two files apart, or if one of the student's programs names it."""
    plain = {name: name if "/" in name else _REPEAT.sub("", name) for name in files}
    bearers, code = Counter(plain.values()), b""
    for name, file in files.items():
        if name.endswith(".py"):
            with suppress(VenablesError):  # whoever reads it next will say so
                code += file.read()
    return {
        name if bearers[plain[name]] > 1 or name.encode(errors="replace") in code else plain[name]: file
        for name, file in files.items()
    }
