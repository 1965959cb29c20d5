"""A class as one self-contained page: for each lesson, a grid of learners by exercises."""

from collections import Counter
from itertools import groupby
from pathlib import Path

from venables.common.lessons import class_tables
from venables.common.lessons.class_tables import class_csv, graded, standing
from venables.common.lessons.classroom import Classroom
from venables.common.widgets.document import document

_TEMPLATE = Path(__file__).with_suffix(".jinja")
_HARDEST_NAMED = 3


class _Grid:
    """One lesson. For each of its `steps`, `counts` says how many learners have each standing."""

    def __init__(self, classroom: Classroom, lesson: str) -> None:
        self.lesson, self.steps = lesson, graded(classroom.outlines[lesson])
        self.topics = [
            (topic, len(list(steps))) for topic, steps in groupby(self.steps, lambda step: step.topic)
        ]
        self.counts = {
            step: Counter(standing(member.progress.at(lesson, step)) for member in classroom.members)
            for step in self.steps
        }
        trouble = Counter({step: count["stuck"] + count["with help"] for step, count in self.counts.items()})
        self.hardest = [step for step, learners in trouble.most_common(_HARDEST_NAMED) if learners]


def class_page(classroom: Classroom) -> str:
    grids = [_Grid(classroom, lesson) for lesson in classroom.outlines]
    return document(_TEMPLATE, title="Class progress", classroom=classroom, grids=grids, tables=class_tables)


def class_file(classroom: Classroom, ending: str) -> bytes:
    """The page, or for ".csv" the table. Excel reads a CSV as UTF-8 only after a byte order mark."""
    if ending == ".csv":
        return class_csv(classroom).encode("utf-8-sig", errors="replace")
    return class_page(classroom).encode(errors="replace")
