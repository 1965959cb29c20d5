"""Reads and records the marks in one lesson, for whoever is working at a widget."""

from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.outline import Outline, OutlineStep
from venables.common.lessons.store import ProgressStore


class Markbook:
    def __init__(self, store: ProgressStore, outline: Outline) -> None:
        self._store, self.outline = store, outline
        self.enter_lesson()

    @property
    def marks(self) -> Marks:
        return self._store.progress.marks_in(self.outline)

    def enter_lesson(self) -> None:
        """Store the outline, so that a report can count the steps that were never opened."""
        with self._store.changing() as progress:
            progress.add(Marks(self.outline))

    def record(self, step: OutlineStep, entry: Entry) -> None:
        with self._store.changing() as progress:
            progress.add(Marks(self.outline, {step: entry}))

    def record_attempt(self, step: OutlineStep, *, solved: bool, moves: int = 0, par: int = 0) -> None:
        with self._store.changing() as progress:
            entry = self.marks.at(step).attempted(self._store.sitting, solved=solved, moves=moves, par=par)
            progress.add(Marks(self.outline, {step: entry}))
