"""The checked fields of a progress file, in any of its versions."""

from contextlib import suppress
from datetime import datetime

from venables.common import checks
from venables.common.lessons.marks import Entry
from venables.common.lessons.progress import Progress
from venables.common.plain_data import JsonTable
from venables.common.stored_seats import checked_id
from venables.errors import VenablesError

_LARGEST_COUNT = 10**9
_YEARS = range(1971, 3000)  # which every system can turn into its local time


def learner_in(content: JsonTable) -> Progress:
    """All but the lessons, in a file of version 2 or later."""
    ids = (*texts_in(content, "earlier_ids", []), text_in(content, "id"))
    for given in ids:
        checked_id("id", given)
    name, earlier_names = text_in(content, "learner").strip(), texts_in(content, "earlier_names")
    bookmarks = checks.instance("bookmarks", content.get("bookmarks"), dict)
    return Progress(
        ids=ids,
        names=(*earlier_names, name) if name else (),
        active=time_in(content, "active"),
        bookmarks={lesson: checks.instance("A bookmark", at, str) for lesson, at in bookmarks.items()},
    )


def entry_in(table: JsonTable) -> Entry:
    sittings = checks.instance("sittings", table.get("sittings"), dict)
    return Entry(
        done=flag_in(table, "done"),
        sittings={sitting: count_in(sittings, sitting) for sitting in sittings},
        answer_shown=flag_in(table, "answer_shown"),
        own_moves=count_in(table, "own_moves"),
        helped_moves=count_in(table, "helped_moves"),
        par=count_in(table, "par"),
    )


def time_in(table: JsonTable, part: str) -> datetime | None:
    if table.get(part) is None:
        return None
    text = text_in(table, part)
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        if time.tzinfo and time.year in _YEARS:
            return time
    raise VenablesError(f"{part} must be a time such as 2026-03-01T09:30+00:00, not {checks.shown(text)}.")


def tables_in(table: JsonTable, part: str) -> list[JsonTable]:
    listed = checks.instance(part, table.get(part), list)
    return [checks.instance(f"Each of the {part}", item, dict) for item in listed]


def texts_in(table: JsonTable, part: str, default: list[str] | None = None) -> list[str]:
    listed = checks.instance(part, table.get(part, default), list)
    return [checks.instance(f"Each of the {part}", item, str) for item in listed]


def text_in(table: JsonTable, part: str) -> str:
    return checks.instance(part, table.get(part), str)


def flag_in(table: JsonTable, part: str) -> bool:
    return checks.instance(part, table.get(part), bool)


def count_in(table: JsonTable, part: str) -> int:
    return checks.integer(part, table.get(part), 0, _LARGEST_COUNT)
