"""A class as one self-contained page: for each lesson, a grid of learners by exercises."""

from collections import Counter
from itertools import groupby
from pathlib import Path

from venables.common.lessons import class_tables
from venables.common.lessons.class_tables import class_csv, graded, standing
from venables.common.lessons.classroom import ClassLesson, Classroom
from venables.common.widgets.document import document

_TEMPLATE = Path(__file__).with_suffix(".jinja")
_HARDEST_NAMED = 3


class _Grid:
    """One lesson. For each of its `steps`, `counts` says how many learners have each standing.

    `hardest` has every step on which someone is stuck. If those are few, it adds some that needed help.
    """

    def __init__(self, lesson: ClassLesson) -> None:
        self.lesson, self.steps = lesson, graded(lesson.outline)
        self.topics = [
            (topic, len(list(steps))) for topic, steps in groupby(self.steps, lambda step: step.topic)
        ]
        self.counts = {
            step: Counter(standing(marks.at(step)) for marks in lesson.marks.values()) for step in self.steps
        }
        trouble = {step: (count["stuck"], count["with help"]) for step, count in self.counts.items()}
        ranked = sorted(
            (step for step in trouble if any(trouble[step])), key=trouble.__getitem__, reverse=True
        )
        stuck = [step for step in ranked if self.counts[step]["stuck"]]
        self.hardest = ranked[: max(len(stuck), _HARDEST_NAMED)]
        self.is_tried = any(count["not tried"] < len(lesson.marks) for count in self.counts.values())
        self.former = {
            member: work for member in lesson.marks if (work := class_tables.former_work(lesson, member))
        }


def class_page(classroom: Classroom) -> str:
    grids = list(map(_Grid, classroom.lessons))
    return document(_TEMPLATE, title="Class progress", classroom=classroom, grids=grids, tables=class_tables)


def class_file(classroom: Classroom, ending: str) -> bytes:
    """The page, or for ".csv" the table. Excel reads a CSV as UTF-8 only after a byte order mark."""
    if ending == ".csv":
        return class_csv(classroom).encode("utf-8-sig", errors="replace")
    return class_page(classroom).encode(errors="replace")
