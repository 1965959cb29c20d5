"""Reads and records the marks in one lesson, for whoever is working at a widget."""

from dataclasses import replace
from typing import Protocol

from venables.common.lessons.desk import Desk
from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.outline import Outline, OutlineStep
from venables.common.lessons.own_slips import OwnSlip


class Recorder(Protocol):
    """Where a page's attempts go."""

    @property
    def marks(self) -> Marks: ...

    @property
    def remark(self) -> str:
        """What to add once the step is solved."""

    def record(self, step: OutlineStep, entry: Entry) -> None: ...

    def record_attempt(self, step: OutlineStep, *, solved: bool, moves: int = 0, par: int = 0) -> None: ...


class Markbook:
    remark = ""

    def __init__(self, desk: Desk, outline: Outline) -> None:
        self._desk, self.outline = desk, outline
        self.enter_lesson()

    @property
    def marks(self) -> Marks:
        return self._desk.progress.marks_in(self.outline)

    def enter_lesson(self) -> None:
        """Store the outline, so that a report can count the steps that were never opened."""
        with self._desk.changing() as progress:
            progress.add(Marks(self.outline))

    def record(self, step: OutlineStep, entry: Entry) -> None:
        with self._desk.changing() as progress:
            progress.add(Marks(self.outline, {step: entry}))

    def record_attempt(self, step: OutlineStep, *, solved: bool, moves: int = 0, par: int = 0) -> None:
        with self._desk.changing() as progress:
            entry = self.marks.at(step).attempted(self._desk.sitting, solved=solved, moves=moves, par=par)
            progress.add(Marks(self.outline, {step: entry}))


class SlipRecorder:
    """Takes the attempts at one of the learner's own slips. Only the first of a sitting can clear it."""

    def __init__(self, desk: Desk, slip: OwnSlip) -> None:
        self._desk, self._slip = desk, slip
        self.marks = Marks(Outline("Own slips"))

    @property
    def remark(self) -> str:
        if self._desk.progress.slips.get(self._slip.key, self._slip).solved:
            return "This slip is retired, and will not come back."
        return "It will come back another time, since this was not an unaided first try."

    def record(self, step: OutlineStep, entry: Entry) -> None:
        self._keep(step, entry, solved=False)

    def record_attempt(self, step: OutlineStep, *, solved: bool, moves: int = 0, par: int = 0) -> None:
        entry = self.marks.at(step).attempted(self._desk.sitting, solved=solved, moves=moves, par=par)
        self._keep(step, entry, solved=solved)

    def _keep(self, step: OutlineStep, entry: Entry, *, solved: bool) -> None:
        self.marks = self.marks.merged(Marks(self.marks.outline, {step: entry}))
        with self._desk.changing() as progress:
            slip, sitting = progress.slips.get(self._slip.key, self._slip), self._desk.sitting
            progress.add_slip(replace(slip.seen_in(sitting), solved=solved and slip.is_due_in(sitting)))
