"""A learner's progress as JSON."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from venables.common import checks
from venables.common.files.formats import Format, write_json
from venables.common.files.reading import located, parse_json, read_text
from venables.common.lessons.progress import ID_BYTES, Entry, Key, Outline, Progress, Step, name_key
from venables.common.words import digest
from venables.errors import VenablesError

_ADDED_PARTS = ("earlier_names", "id", "active", "bookmarks", "outlines")
FORMAT = Format("venables progress", 2, ("learner", "entries"), _ADDED_PARTS)
_LARGEST_COUNT = 10**9
_YEARS = range(1971, 3000)  # which every system can turn into its local time
_SITTING_OF_VERSION_1 = "earlier"
_COPY_MARK = re.compile(r"( ?\(\d{1,4}\)| (- )?copy( \d{1,4})?|-copy\d{1,4})$", re.IGNORECASE)


def original_stem(file_name: str) -> str:
    """A file's name without its ending, or the "(1)" or "copy" that a second download adds."""
    stem = Path(file_name).stem
    return _COPY_MARK.sub("", stem) or stem


def load_progress(file: Path) -> Progress:
    return parse_progress(read_text(file), str(file))


def parse_progress(text: str, file_name: str) -> Progress:
    with located(file_name):
        content = FORMAT.checked(parse_json(text))
        name = _text(content, "learner").strip()
        if content["version"] == 1:
            progress, read_entry = _learner_of_version_1(name, file_name, content), _entry_of_version_1
        else:
            progress, read_entry = _learner(name, content), _entry
        for number, stored in enumerate(checks.instance("entries", content["entries"], list), start=1):
            with located(f"entry {number}"):
                table = checks.instance("An entry", stored, dict)
                progress.add(Key(*(_text(table, part) for part in Key._fields)), read_entry(table))
    return progress


def save_progress(progress: Progress, file: Path) -> None:
    content = {
        "learner": progress.name,
        "earlier_names": progress.names[:-1],
        "id": progress.id,
        "active": progress.active and progress.active.isoformat(),
        "bookmarks": progress.bookmarks,
        "entries": [key._asdict() | vars(entry) for key, entry in progress.entries.items()],
        "outlines": {lesson: list(map(vars, steps)) for lesson, steps in progress.outlines.items()},
    }
    write_json(file, FORMAT.content(**content))


def _learner(name: str, content: dict[str, Any]) -> Progress:
    if not re.fullmatch(f"[0-9a-f]{{{2 * ID_BYTES}}}", _text(content, "id")):
        raise VenablesError(
            f"id must be {2 * ID_BYTES} hexadecimal digits, not {checks.shown(content['id'])}."
        )
    earlier = checks.instance("earlier_names", content.get("earlier_names"), list)
    bookmarks = checks.instance("bookmarks", content.get("bookmarks"), dict)
    outlines = checks.instance("outlines", content.get("outlines"), dict)
    return Progress(
        id=content["id"],
        names=(*(checks.instance("A name", old, str) for old in earlier), name) if name else (),
        active=None if content.get("active") is None else _time(_text(content, "active")),
        outlines={lesson: _outline(steps) for lesson, steps in outlines.items()},
        bookmarks={lesson: checks.instance("A bookmark", at, str) for lesson, at in bookmarks.items()},
    )


def _learner_of_version_1(name: str, file_name: str, content: dict[str, Any]) -> Progress:
    """It has no id. One is derived, so that a copy of the file is still the same learner."""
    known_by = name_key(name) or ascii((original_stem(file_name), content["entries"]))
    return Progress(id=digest(known_by.encode(), 2 * ID_BYTES), names=(name,) if name else ())


def _entry(table: dict[str, Any]) -> Entry:
    sittings = checks.instance("sittings", table.get("sittings"), dict)
    return Entry(
        done=_flag(table, "done"),
        sittings={sitting: _count(sittings, sitting) for sitting in sittings},
        answer_shown=_flag(table, "answer_shown"),
        own_moves=_count(table, "own_moves"),
        helped_moves=_count(table, "helped_moves"),
        par=_count(table, "par"),
    )


def _entry_of_version_1(table: dict[str, Any]) -> Entry:
    hinted, moves, attempts = _flag(table, "hinted"), _count(table, "moves"), _count(table, "attempts")
    return Entry(
        done=_flag(table, "done"),
        sittings={_SITTING_OF_VERSION_1: attempts} if attempts else {},
        answer_shown=hinted,
        own_moves=0 if hinted else moves,
        helped_moves=moves if hinted else 0,
        par=_count(table, "par"),
    )


def _outline(steps: object) -> Outline:
    tables = (checks.instance("A step", step, dict) for step in checks.instance("An outline", steps, list))
    return tuple(
        Step(_text(table, "item"), _text(table, "title"), _text(table, "topic"), _flag(table, "exercise"))
        for table in tables
    )


def _time(text: str) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        if time.tzinfo and time.year in _YEARS:
            return time
    raise VenablesError(f"active must be a time such as 2026-03-01T09:30+00:00, not {checks.shown(text)}.")


def _text(table: dict[str, Any], part: str) -> str:
    return checks.instance(part, table.get(part), str)


def _flag(table: dict[str, Any], part: str) -> bool:
    return checks.instance(part, table.get(part), bool)


def _count(table: dict[str, Any], part: str) -> int:
    return checks.integer(part, table.get(part), 0, _LARGEST_COUNT)
