"""A folder with a file for each learner, which remembers who worked last."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from venables.common.files.formats import Format, read_json, write_json
from venables.common.lessons.outline import LONG_AGO
from venables.common.lessons.progress import Progress
from venables.common.lessons.progress_file import load_progress
from venables.errors import VenablesError

_NOTE, _NOTE_FORMAT = ".last-learner", Format("venables last learner", 1, ("id", "handover"))
_ID_DIGITS_SHOWN = 6
_LETTERS_SHOWN = 40


class LastLearner(NamedTuple):
    """`handover` changes whenever a widget is handed to another learner, so that other widgets notice."""

    id: str = ""
    handover: str = ""


def _note(folder: Path, station: str) -> Path:
    return folder / (f"{_NOTE}-{station}.json" if station else f"{_NOTE}.json")


def last_learner(folder: Path, station: str = "") -> LastLearner:
    """Nobody, if the folder's note is missing or damaged. The next click writes it anew."""
    try:
        note = read_json(_note(folder, station), _NOTE_FORMAT.checked)
    except VenablesError:
        return LastLearner()
    return LastLearner(str(note["id"]), str(note["handover"]))


def note_last_learner(folder: Path, last: LastLearner, station: str = "") -> None:
    write_json(_note(folder, station), _NOTE_FORMAT.content(**last._asdict()))


def learners_in(folder: Path) -> dict[Path, Progress]:
    """The progress files that can be read, the most recently active first."""
    found = {}
    for file in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]")):
        with suppress(VenablesError):
            found[file] = load_progress(file)
    return dict(sorted(found.items(), key=lambda pair: pair[1].active or LONG_AGO, reverse=True))


def file_name_for(progress: Progress) -> str:
    """Such as "ada-3f2a9c.json": the name is for people, and the id keeps namesakes apart."""
    words = re.sub(r"\W+", "-", progress.name.lower())[:_LETTERS_SHOWN].strip("-")
    return f"{words or 'unnamed'}{_ending(progress.id)}"


def file_by_id(folder: Path, learner_id: str) -> Path | None:
    """The file that `file_name_for` named, under whatever name its learner has by now."""
    return min(folder.glob(f"[!.]*{_ending(learner_id)}"), default=None)


def renamed(file: Path, progress: Progress) -> Path | None:
    """Where a file that `file_name_for` named has gone, if another widget has changed its name or its id."""
    if not file.name.endswith(tuple(map(_ending, progress.ids))):
        return None
    found = [path for path, stored in learners_in(file.parent).items() if stored.continues(progress)]
    return found[0] if len(found) == 1 else None


def _ending(learner_id: str) -> str:
    digits = re.sub(r"\W", "", learner_id)[:_ID_DIGITS_SHOWN]
    return f"-{digits}.json"
