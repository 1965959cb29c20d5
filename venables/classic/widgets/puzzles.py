"""One new puzzle after another."""

from itertools import count

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.lessons.lesson import Page
from venables.classic.lessons.puzzles import DIFFICULTIES, puzzle
from venables.classic.widgets.page import PageController
from venables.common import checks
from venables.common.lessons.progress import Progress
from venables.common.widgets.html import box, button, join, select, tag

_LESSON = "Puzzles"
_TEXT = "Any line that meets the goal counts. Par is the fewest moves that can do it."


class PuzzleController(PageController):
    label = "Venables puzzles"

    def __init__(self, seed: int, difficulty: str, progress: Progress, style: Style) -> None:
        super().__init__(_LESSON, progress, style)
        self.seed, self.difficulty = seed, difficulty
        self.resume()

    def _names(self, number: int) -> tuple[str, str]:
        return f"Seed {self.seed}, {self.difficulty} {number}", f"Puzzle {number}"

    def resume(self) -> None:
        self._deal(next(n for n in count(1) if not self.progress.get((_LESSON, *self._names(n))).done))

    def _deal(self, number: int) -> None:
        self.number, exercise = number, puzzle(self.seed, number, self.difficulty)
        label, title = self._names(number)
        topic = f"{self.difficulty.capitalize()} · seed {self.seed}"
        self.open(Page(label, topic, title, _TEXT, "", exercise.game, None, exercise))

    def on_turn_page(self, value: str) -> None:
        self._deal(max(1, self.number + int(value)))

    def on_difficulty(self, value: str) -> None:
        self.difficulty = checks.choice("difficulty", value, DIFFICULTIES)
        self.resume()

    def render(self) -> Markup:
        solved = [entry for entry in self.progress.entries.values() if entry.lesson == _LESSON and entry.done]
        at_par = [entry for entry in solved if entry.moves == entry.par and not entry.hinted]
        bar = box(
            "bar",
            select("Difficulty", "difficulty", {name: name for name in DIFFICULTIES}, self.difficulty),
            tag("b", f"{len(solved)} solved"),
            box("grow muted", f"{len(at_par)} in par without help"),
            self.page_buttons(),
            button("Back", "turn_page", -1, enabled=self.number > 1),
            button("Next", "turn_page", 1, primary=self.is_done(self.page)),
        )
        return join((bar, self.options(), self.page_view()))
