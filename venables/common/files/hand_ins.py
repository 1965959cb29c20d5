"""What a class has handed in, sorted by student. Each file is usable, or is refused for a reason."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from venables.common.files.downloads import (
    by_top,
    entries_in,
    is_file,
    owner_at_top,
    unwrapped,
    with_downloads_opened,
)
from venables.common.files.listing import (
    MAX_FILES,
    MAX_ZIP_BYTES,
    ListedFile,
    in_memory,
    in_zip,
    is_python_file,
    is_zip,
)
from venables.common.files.paths import PathLike
from venables.common.files.platforms import Owner, platforms_for
from venables.errors import VenablesError

# For all of one student's zips together.
MAX_HAND_IN_BYTES = 100 * 2**20
_ZIP_DEPTH = 3
_MOST_ENTRIES = 100_000


@dataclass
class HandIn:
    """One student's work, or one loose file.

    student: From the platform, with its `id`. Otherwise the name of the subfolder, the zip or the loose file.
    name: What it is called in the folder or download.
    files: By the names that the student gave them, with "/" after a folder or an opened zip.
    refused: The files that cannot be used, each with its `problem`.
    clashes: Two of the `files` that differ and have one name, where nothing tells which is newer.
    doubts: By a file's name in the download, another way to read that name.
    """

    student: str
    id: str
    name: str
    is_loose: bool
    is_from_platform: bool = False
    files: dict[str, ListedFile] = field(default_factory=dict)
    refused: list[ListedFile] = field(default_factory=list)
    clashes: list[tuple[ListedFile, ListedFile]] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)

    @property
    def problems(self) -> list[str]:
        return [f"{entry.name}: {entry.problem}" for entry in self.refused if not entry.is_litter]


class _Upload(NamedTuple):
    """A file, with the `name` that its student gave it, and what its name in the download says."""

    name: str
    entry: ListedFile
    owner: Owner


def gather(paths: PathLike | Iterable[PathLike]) -> list[HandIn]:
    """The hand-ins in a folder or a zip, or in several paths that are each one hand-in or one download.

    A file is read by its `ListedFile.read`, which raises `VenablesError` if it cannot be.
    """
    return sort_by_student(entries_in(paths))[0]


def gather_each(paths: PathLike | Iterable[PathLike]) -> list[HandIn]:
    """As `gather`, where each of several paths may hold a class of its own, or be one file."""
    several = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    return [hand_in for path in several for hand_in in gather(path)]


def gather_uploads(files: Iterable[tuple[str, bytes]]) -> list[HandIn]:
    """As `gather`, from the name and content of each file."""
    return sort_by_student(unwrapped([in_memory(*file) for file in files], is_packed=True))[0]


def sort_by_student(
    entries: list[ListedFile], pattern: str | None = None
) -> tuple[list[HandIn], list[ListedFile]]:
    """The hand-ins, and the litter that lies among them."""
    platforms = platforms_for(pattern)
    entries = with_downloads_opened(entries, platforms)
    hand_ins: dict[object, HandIn] = {}
    uploads: dict[object, list[_Upload]] = defaultdict(list)
    for group in by_top(entries):
        top, owner = group[0].parts[0], owner_at_top(group, platforms)
        key: object = (owner.student, owner.id) if owner else (group[0].download, top)
        if owner:
            hand_in = HandIn(owner.student, owner.id, top, is_loose=False, is_from_platform=True)
        else:
            hand_in = HandIn(top[:-4] if is_zip(top) else top, "", top, is_file(group) and not is_zip(top))
            owner = Owner(hand_in.student, "", "")
        hand_in = hand_ins.setdefault(key, hand_in)
        for entry in group:
            if entry.problem:
                hand_in.refused.append(entry)
            elif entry.reader:
                name = "/".join(filter(None, (owner.file, *entry.parts[1:]))) or top
                uploads[key].append(_Upload(name, entry, owner))
            if owner.doubt:
                hand_in.doubts[entry.name] = owner.doubt
    if pattern is not None and not any(hand_in.is_from_platform for hand_in in hand_ins.values()):
        example = next((f", such as {hand_in.name}" for hand_in in hand_ins.values()), "")
        raise VenablesError(f"The pattern must fit a whole name{example}, and it fits none.")

    room, count = MAX_ZIP_BYTES, 0
    for key, hand_in in hand_ins.items():
        _take_files(hand_in, _with_own_names(_latest_attempt(uploads[key], hand_in)))
        room -= _open_zips(hand_in)
        count += len(hand_in.files) + len(hand_in.refused)
        if room < 0 or count > _MOST_ENTRIES:
            raise VenablesError(
                f"The students' zips hold more than the limit of {MAX_ZIP_BYTES // 2**20} MB or "
                f"{_MOST_ENTRIES:,} files in all."
            )
    return list(hand_ins.values()), [entry for entry in entries if entry.is_litter]


def _older(upload: _Upload, newer: _Upload) -> ListedFile:
    return upload.entry.refused(f"{newer.entry.name} was handed in later.")


def _latest_attempt(uploads: list[_Upload], hand_in: HandIn) -> list[_Upload]:
    """A download has one attempt of each student, and an attempt is late or in time as a whole."""
    attempts = defaultdict(list)
    for upload in uploads:
        attempts[upload.entry.download, upload.owner.is_late].append(upload)
    kept = []
    newest = max(uploads, key=_number, default=None)
    for attempt in attempts.values():
        if newest and 0 < max(map(_number, attempt)) < _number(newest):
            hand_in.refused += [_older(upload, newest) for upload in attempt]
        else:
            kept += attempt
    return kept


def _number(upload: _Upload) -> int:
    return upload.owner.upload


def _with_own_names(uploads: list[_Upload]) -> list[_Upload]:
    """Without what the platform added. A data file keeps its number if the student seems to have given it."""
    if not any(upload.owner.repeat for upload in uploads):
        return uploads
    code = b"".join(_content(upload.entry) for upload in uploads if is_python_file(upload.name))

    def plain(upload: _Upload) -> str:
        return "".join(upload.name.rsplit(upload.owner.repeat, 1)) if upload.owner.repeat else upload.name

    def is_named(name: str) -> bool:
        return name.encode(errors="replace") in code

    bearers = Counter(map(plain, {upload.name: upload for upload in uploads}.values()))
    renamed = []
    for upload in uploads:
        name = plain(upload)
        is_program = is_python_file(name) or (is_zip(name) and not code)
        is_platforms = is_program or is_named(name) or bearers[name] == 1
        renamed.append(upload._replace(name=name) if is_platforms and not is_named(upload.name) else upload)
    return renamed


def _content(file: ListedFile) -> bytes:
    with suppress(VenablesError):  # whoever reads it next will say so
        return file.read(min(file.size, MAX_HAND_IN_BYTES))
    return b""


def _take_files(hand_in: HandIn, uploads: list[_Upload]) -> None:
    """Of two with one name, the newer."""
    taken: dict[str, _Upload] = {}
    for upload in sorted(uploads, key=_number, reverse=True):
        rival = taken.setdefault(upload.name, upload)
        if _number(upload) < _number(rival):
            hand_in.refused.append(_older(upload, rival))
        else:
            _add(hand_in, upload.name, upload.entry)
    hand_in.files = dict(sorted(hand_in.files.items()))


def _add(hand_in: HandIn, name: str, file: ListedFile) -> None:
    rival = hand_in.files.get(name)
    if rival is None:
        hand_in.files[name] = file
    elif rival.size == file.size and _content(rival) == _content(file):
        hand_in.refused.append(file.refused(f"It is a copy of {rival.name}."))
    else:
        hand_in.files[f"{len(hand_in.files)}/{name}"] = file
        hand_in.clashes.append((rival, file))


def _open_zips(hand_in: HandIn) -> int:
    """It returns how many bytes they held. Beside a program, a zip without one is data, and stays packed."""
    used, data = 0, set[str]()
    for _ in range(_ZIP_DEPTH):
        has_program = any(map(is_python_file, hand_in.files))
        for name in [name for name in hand_in.files if is_zip(name) and name not in data]:
            file = hand_in.files.pop(name)
            try:
                inside = _members(file, MAX_HAND_IN_BYTES - used, MAX_FILES - len(hand_in.files))
            except VenablesError as error:
                hand_in.refused.append(file.refused(str(error)))
                continue
            if has_program and not any(is_python_file(member.name) for member in inside):
                hand_in.files[name] = file
                data.add(name)
                continue
            used += max(file.size, sum(member.size for member in inside))
            folder = () if name == hand_in.name and not hand_in.is_from_platform else (name,)
            for member in inside:
                if member.problem:
                    hand_in.refused.append(member)
                else:
                    _add(hand_in, "/".join((*folder, *member.parts[len(file.parts) :])), member)
    return used


def _members(file: ListedFile, bytes_left: int, files_left: int) -> list[ListedFile]:
    inside = [member for member in in_zip(file, MAX_HAND_IN_BYTES) if member.reader or member.problem]
    if max(file.size, sum(member.size for member in inside)) > bytes_left or len(inside) > files_left:
        raise VenablesError(
            f"The hand-in is past the limit of {MAX_HAND_IN_BYTES // 2**20} MB or {MAX_FILES:,} files."
        )
    if all(member.is_litter for member in inside):
        raise VenablesError("It is empty.")
    return inside
