"""A class's progress in the lessons of both games."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from venables.classic.kind import CLASSIC_KIND
from venables.classic.lessons import puzzles
from venables.classic.lessons.lesson import load_lesson
from venables.common import checks
from venables.common.files.hand_ins import HandIn, gather_each
from venables.common.files.paths import PathLike
from venables.common.lessons.class_tables import former_item
from venables.common.lessons.classroom import Classroom, Member, read_class
from venables.common.lessons.marks import Entry
from venables.common.lessons.outline import Outline
from venables.common.lessons.progress import Progress
from venables.common.words import never_a_formula
from venables.errors import VenablesError
from venables.tirnoval.kind import TIRNOVAL_KIND

if TYPE_CHECKING:
    import pandas as pd

_FIGURES = ("done", "attempts", "hinted", "moves", "par")


@cache
def built_in_outlines() -> tuple[Outline, ...]:
    """Those of the lessons that wrote progress files of version 1, which hold none."""
    return load_lesson().outline, puzzles.OUTLINE


def with_all_results(progress: Progress) -> Progress:
    return progress.with_results(CLASSIC_KIND).with_results(TIRNOVAL_KIND)


def class_of(hand_ins: Sequence[HandIn]) -> Classroom:
    classroom = read_class(hand_ins, built_in_outlines())
    for member in classroom.members:
        member.progress = with_all_results(member.progress)
    return classroom


def gather_class(paths: PathLike | Iterable[PathLike]) -> Classroom:
    """The class in these folders, zips and files. It is an error if there is nobody in it."""
    classroom = class_of(gather_each(paths))
    if not classroom.members:
        raise VenablesError(
            " ".join(classroom.problems) or f"There are no progress files in {checks.shown(paths)}."
        )
    return classroom


def read_progress(files: PathLike | Iterable[PathLike]) -> "pd.DataFrame":
    """A class's progress as one table, with a row for each learner and each item of the class's lessons.

    In a platform's download, a learner is called as the platform calls them. Elsewhere a file without a
    learner's name goes by its own. A file that was handed in twice counts once, and a
    warning names whatever holds no progress or is damaged. `moves` and `par` are missing where there are
    none. Work on a step that has since been changed or removed has a row too, with `in_lesson` false.

    Args:
        files: A progress file, a folder or a course platform's zip of them, or a list of these.

    Example:
        >>> widget = vn.tutorial(progress="ada.json")
        >>> vn.read_progress("ada.json")[["learner", "item", "done"]].head(2)
          learner    item   done
        0     ada  Page 1   True
        1     ada  Page 2  False
    """
    import pandas as pd

    classroom = gather_class(files)
    for problem in classroom.problems:
        warnings.warn(f"Left out: {problem}", stacklevel=2)
    rows = [row for member in classroom.members for row in _rows(classroom, member)]
    columns = ["learner", "lesson", "item", "title", *_FIGURES, "file", "topic", "last_active", "in_lesson"]
    table = pd.DataFrame(rows, columns=columns)
    for column in ("moves", "par"):
        table[column] = table[column].astype("Int64").mask(table[column] == 0)
    for column in ("learner", "lesson", "item", "title", "file", "topic"):
        table[column] = table[column].map(never_a_formula).astype(str)
    table["last_active"] = pd.to_datetime(table["last_active"], utc=True, errors="coerce")
    return table


def _rows(classroom: Classroom, member: Member) -> Iterator[tuple[object, ...]]:
    def row(
        lesson: str, item: str, title: str, topic: str, entry: Entry, in_lesson: bool
    ) -> tuple[object, ...]:
        figures = (getattr(entry, name) for name in _FIGURES)
        return (
            member.label,
            lesson,
            item,
            title,
            *figures,
            member.file,
            topic,
            member.progress.last_active,
            in_lesson,
        )

    marked = [(lesson.label, lesson.marks[member]) for lesson in classroom.lessons]
    for label, marks in marked:
        for step in marks.outline.steps or marks.entries:
            yield row(label, step.item, step.title, step.topic, marks.at(step), True)
        for step in marks.former:
            yield row(label, former_item(step), step.title, step.topic, marks.at(step), False)
    if not any(marks.counted for _, marks in marked):  # everyone has a row
        yield row("", "", "", "", Entry(), False)
