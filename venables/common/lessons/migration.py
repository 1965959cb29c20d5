"""Older progress files. In versions 1 and 2 an entry goes by titles and number, and in 3 a game has no id."""

from collections import defaultdict
from collections.abc import Callable

from venables.common import checks
from venables.common.files.reading import located, parse_json
from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.matching import match_numbers, match_steps
from venables.common.lessons.outline import LONG_AGO, Outline, OutlineStep, partial_outline
from venables.common.lessons.own_games import UNKNOWN, OwnGame, packed_like
from venables.common.lessons.progress import Progress, name_key
from venables.common.lessons.stored_fields import (
    count_in,
    entry_in,
    flag_in,
    learner_in,
    tables_in,
    text_in,
    time_in,
)
from venables.common.plain_data import JsonTable
from venables.common.seats import ID_BYTES
from venables.common.stored_seats import id_of_record
from venables.common.words import digest

_SITTING_OF_VERSION_1 = "earlier"

# For each lesson's title, the entries by their steps.
_Entries = dict[str, dict[OutlineStep, Entry]]


def from_version_1(content: JsonTable, file_stem: str) -> Progress:
    """It has no id. One is derived, so that a copy of the file is still the same learner."""
    name, entries = text_in(content, "learner").strip(), _entries(content, _entry_of_version_1)
    known_by = name_key(name) or ascii((file_stem, content["entries"]))
    lessons = [Marks(partial_outline(title, steps), steps) for title, steps in entries.items()]
    return Progress((digest(known_by.encode(), 2 * ID_BYTES),), (name,) if name else (), lessons=lessons)


def from_version_2(content: JsonTable) -> Progress:
    progress, entries = learner_in(content), _entries(content, entry_in)
    outlines = checks.instance("outlines", content.get("outlines"), dict)
    for title in outlines:
        outline = Outline(title, tuple(map(_outline_step, tables_in(outlines, title))))
        stopped = progress.bookmarks.pop(title, None) if outline.steps else None
        bookmark = next((step for step in outline.steps if step.item == stopped), None)
        progress.lessons.append(Marks(outline, _carried_over(entries.pop(title, {}), outline), bookmark))
    progress.lessons += [Marks(partial_outline(title, steps), steps) for title, steps in entries.items()]
    return progress


def add_game_of_version_3(progress: Progress, table: JsonTable) -> None:
    """The learner's seat is the one with their name. Only the game's engine could tell the result."""
    text = text_in(table, "record")
    record = checks.instance("A record", parse_json(text), dict)
    seats = tables_in({"seats": [], **record}, "seats")
    own = [
        seat for seat in seats if not seat.get("player") and progress.has_been_called(str(seat.get("name")))
    ]
    rivals = [
        str(seat.get("player") or seat.get("name") or "a person") for seat in seats if seat not in own[:1]
    ]
    kind, side = str(record.get("format")).partition(" ")[0], str(own[0].get("side")) if len(own) == 1 else ""
    finished, packed = (
        time_in(table, "finished") or LONG_AGO,
        packed_like(progress.games.values(), kind, text),
    )
    progress.add_game(
        id_of_record(record), OwnGame(finished, kind, side, UNKNOWN, ", ".join(rivals), *packed)
    )


def _carried_over(entries: dict[OutlineStep, Entry], outline: Outline) -> dict[OutlineStep, Entry]:
    """An edit of the lesson may have left entries under an old number or title. They go to their steps."""
    if outline.is_endless:
        return {OutlineStep(step.item, step.title): entry for step, entry in entries.items()}
    places: dict[OutlineStep, OutlineStep] = {}
    for step in entries:  # one by one, as a step may have had several numbers
        places |= match_steps([step], [other for other in outline.steps if other.title == step.title])
    left = [step for step in entries if step not in places]
    places |= match_steps(left, [step for step in outline.steps if step not in places.values()])
    match_numbers(left, outline.steps, places)
    carried: dict[OutlineStep, Entry] = defaultdict(Entry)
    for step, entry in entries.items():
        place = places.get(step, step)
        carried[place] = carried[place].merged(entry)
    return dict(carried)


def _entries(content: JsonTable, read_entry: Callable[[JsonTable], Entry]) -> _Entries:
    entries: _Entries = defaultdict(dict)
    for number, table in enumerate(tables_in(content, "entries"), start=1):
        with located(f"entry {number}"):
            entry, steps = read_entry(table), entries[text_in(table, "lesson")]
            step = OutlineStep(text_in(table, "item"), text_in(table, "title"), graded=entry.par > 0)
            steps[step] = steps.get(step, Entry()).merged(entry)
    return entries


def _outline_step(table: JsonTable) -> OutlineStep:
    item, title, topic = (text_in(table, part) for part in ("item", "title", "topic"))
    return OutlineStep(item, title, topic, flag_in(table, "exercise"))


def _entry_of_version_1(table: JsonTable) -> Entry:
    hinted, moves, attempts = flag_in(table, "hinted"), count_in(table, "moves"), count_in(table, "attempts")
    return Entry(
        done=flag_in(table, "done"),
        sittings={_SITTING_OF_VERSION_1: attempts} if attempts else {},
        answer_shown=hinted,
        own_moves=0 if hinted else moves,
        helped_moves=moves if hinted else 0,
        par=count_in(table, "par"),
    )
