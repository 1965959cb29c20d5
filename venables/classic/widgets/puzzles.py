"""One new puzzle after another."""

import re
from itertools import count

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.lessons.lesson import Page
from venables.classic.lessons.puzzles import DIFFICULTIES, OUTLINE, puzzle
from venables.classic.widgets.page import PageController
from venables.common import checks
from venables.common.lessons.desk import Desk
from venables.common.lessons.outline import OutlineStep
from venables.common.lessons.progress import Progress
from venables.common.runs import seeds
from venables.common.widgets.html import box, button, join, select, tag
from venables.errors import VenablesError

_LABEL = re.compile(rf"Seed (\d{{1,19}}), ({'|'.join(DIFFICULTIES)}) ([1-9]\d{{0,8}})")
_TEXT = "Any line that meets the goal counts. Par is the fewest moves that can do it."


class PuzzleController(PageController):
    label = "Venables puzzles"

    def __init__(self, seed: int | None, difficulty: str, desk: Desk, style: Style) -> None:
        super().__init__(style)
        self._given_seed, self._given_difficulty = seed, difficulty
        self.begin(desk, OUTLINE)
        self.resume()
        with desk.changing() as progress:  # so that a puzzle which was only looked at comes back too
            progress.bookmarks.setdefault(self._bookmark_name(seed), self.page.label)

    def _bookmark_name(self, seed: int | None) -> str:
        """A call that asks for another seed or difficulty has a bookmark of its own."""
        name = f"{OUTLINE.title}, {self._given_difficulty}"
        return name if seed is None else f"{name}, seed {seed}"

    def keep_place(self, progress: Progress) -> None:
        progress.bookmarks |= {self._bookmark_name(seed): self.page.label for seed in (None, self.seed)}

    def resume(self) -> None:
        bookmark = self.desk.progress.bookmarks.get(self._bookmark_name(self._given_seed), "")
        if place := _LABEL.fullmatch(bookmark):
            self.seed, self.difficulty, number = int(place[1]), place[2], int(place[3])
        else:
            self.seed, self.difficulty, number = seeds.resolve(self._given_seed), self._given_difficulty, 1
        self._deal_unsolved(number)

    def open_puzzle(self, label: str) -> None:
        """The puzzle that a page's label names, solved or not."""
        if not (place := _LABEL.fullmatch(label)):
            raise VenablesError(f"{checks.shown(label)} names no puzzle.")
        self.seed, self.difficulty = seeds.resolve(int(place[1])), place[2]
        self._deal(int(place[3]))
        self.desk.note_click(self.keep_place)

    @property
    def step(self) -> OutlineStep:
        return self._step(self.number)

    def _step(self, number: int) -> OutlineStep:
        return OutlineStep(f"Seed {self.seed}, {self.difficulty} {number}", f"Puzzle {number}")

    def _deal_unsolved(self, first: int) -> None:
        marks = self.marks
        self._deal(next(number for number in count(first) if not marks.at(self._step(number)).done))

    def _deal(self, number: int) -> None:
        self.number, exercise = number, puzzle(self.seed, number, self.difficulty)
        topic = f"{self.difficulty.capitalize()} · seed {self.seed}"
        self.open(Page(self.step.item, topic, self.step.title, _TEXT, "", exercise.game, None, exercise))

    def on_turn_page(self, value: str) -> None:
        self._deal(max(1, self.number + int(value)))

    def on_difficulty(self, value: str) -> None:
        self.difficulty = checks.choice("difficulty", value, DIFFICULTIES)
        self._deal_unsolved(1)

    def render(self) -> Markup:
        solved = [entry for entry in self.marks.counted if entry.done]
        at_par = [entry for entry in solved if entry.at_par]
        bar = box(
            "bar",
            select("Difficulty", "difficulty", {name: name for name in DIFFICULTIES}, self.difficulty),
            tag("b", f"{len(solved)} solved"),
            box("grow muted", f"{len(at_par)} at par without help"),
            self.page_buttons(),
            button("Back", "turn_page", -1, enabled=self.number > 1),
            button("Next", "turn_page", 1, primary=self.marks.at(self.step).done),
        )
        return join(self.learner_line(), bar, self.options(), self.page_view())
