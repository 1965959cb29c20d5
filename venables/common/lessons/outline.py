"""What a progress file knows of a lesson: enough to tell its steps again after the teacher has edited it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from venables.common.words import digest

LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class OutlineStep:
    """A page, an exercise or a puzzle.

    item: its kind and number, such as "Exercise 3".
    graded: whether it can be failed. Any other step is only read.
    task: a digest of its position, rules and goal. It is empty for a page without a position, and None in
        files of versions 1 and 2, which did not keep it.
    text: a digest of its text, if it has one.
    id: the teacher's own key for it, if any.
    """

    item: str
    title: str
    topic: str = ""
    graded: bool = True
    task: str | None = None
    text: str = ""
    id: str = ""

    @property
    def kind(self) -> str:
        return self.item.partition(" ")[0]


@dataclass(frozen=True)
class Outline:
    """One edition of a lesson, with its steps in reading order. An endless one, as the puzzles, has none.

    id, file: the teacher's own key for the lesson, and the name of its file, where these are known.
    date: when that file was written, or else when the edition was opened.
    replaces: the earlier editions that the same learner has worked on.
    partial: whether the steps are only those that were reached, as in a file of version 1.
    """

    title: str
    steps: tuple[OutlineStep, ...] = ()
    id: str = ""
    file: str = ""
    date: datetime = LONG_AGO
    replaces: frozenset[str] = frozenset()
    partial: bool = False

    @cached_property
    def edition(self) -> str:
        return fingerprint(self.title, self.id, [list(vars(step).values()) for step in self.steps])

    @property
    def is_endless(self) -> bool:
        return not self.steps

    @property
    def knows_tasks(self) -> bool:
        return all(step.task is not None for step in self.steps)


def fingerprint(*parts: object) -> str:
    """A digest of plain data. Progress files keep it, so it must never change for the same data."""
    return digest(json.dumps(parts, sort_keys=True).encode())


def partial_outline(title: str, reached: Iterable[OutlineStep]) -> Outline:
    in_order = sorted(set(reached), key=lambda step: (step.graded, len(step.item), step.item, step.title))
    return Outline(title, tuple(in_order), partial=True)


def later_of(known: Outline, other: Outline) -> Outline:
    """Of two editions that one learner has worked on, the one under which their marks are kept."""
    if known.partial and other.partial:
        return partial_outline(known.title, known.steps + other.steps)
    replaces = known.replaces | other.replaces
    if known.edition == other.edition:
        date = min(known.date, other.date)
        return replace(known, file=other.file or known.file, date=date, replaces=replaces)
    earlier, later = sorted(
        (known, other), key=lambda outline: (_detail(outline), outline.date, outline.edition)
    )
    if earlier.knows_tasks:
        replaces |= {earlier.edition}
    return replace(later, replaces=replaces - {later.edition})


def newest(editions: list[Outline]) -> Outline:
    """Of the editions in a class's files, the one that its report follows. No learner's clicks decide it.

    A copy of a file may bear the date on which it was copied. So an edition goes by the earliest of its
    dates, and what learners have gone on from counts for more than any date.
    """
    distinct: dict[str, Outline] = {}
    for outline in sorted(editions, key=lambda outline: outline.file):
        distinct[outline.edition] = later_of(distinct.get(outline.edition, outline), outline)
    if all(outline.partial for outline in editions):
        return partial_outline(editions[0].title, (step for outline in editions for step in outline.steps))

    def rank(one: Outline) -> tuple[int, bool, datetime, str]:
        is_replaced = any(
            one.edition in other.replaces and other.edition not in one.replaces for other in distinct.values()
        )
        return _detail(one), not is_replaced, one.date, one.edition

    return max(distinct.values(), key=rank)


def _detail(outline: Outline) -> int:
    """Each version of the progress file has kept more of a lesson than the one before."""
    return 0 if outline.partial else 1 + outline.knows_tasks
