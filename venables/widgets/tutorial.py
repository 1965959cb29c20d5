"""`vn.tutorial`: steps through a lesson's pages and exercises."""

from itertools import groupby

from markupsafe import Markup

from venables import _checks
from venables._files import PathLike
from venables.drawing.style import Style, checked_style
from venables.errors import VenablesError
from venables.lessons.lesson import Lesson, Page, load_lesson
from venables.lessons.progress import Progress, open_progress
from venables.widgets.html import box, button, join, tag
from venables.widgets.page import PageController
from venables.widgets.panel import Panel


def tutorial(
    path: PathLike | None = None,
    *,
    page: int | None = None,
    exercise: int | None = None,
    progress: PathLike | None = None,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget that teaches the rules, page by page. Each topic ends with exercises.

    path: a lesson file of your own, in place of the built-in tutorial.
    page, exercise: where to open, counted from 1. By default, at the first thing still to do.
    progress: a file to resume from, and to save to as you go.
    """
    lesson, style, first = load_lesson(path), checked_style(palette, letters), None
    if page is not None and exercise is not None:
        raise VenablesError("Give page= or exercise=, not both.")
    for name, number, among in (("page", page, lesson.pages), ("exercise", exercise, lesson.exercises)):
        if number is not None:
            if not among:
                raise VenablesError(f"This lesson has no {name}s.")
            first = among[_checks.integer(name, number, 1, len(among)) - 1]
    return Panel(TutorialController(lesson, first, open_progress(progress), style))


class TutorialController(PageController):
    label = "Venables tutorial"

    def __init__(self, lesson: Lesson, first: Page | None, progress: Progress, style: Style) -> None:
        super().__init__(lesson.title, progress, style)
        self.lesson = lesson
        if first:
            self.open(first)
        else:
            self.resume()

    def resume(self) -> None:
        steps = self.lesson.steps
        self.open(next((step for step in steps if not self.is_done(step)), steps[0]))

    def open(self, page: Page) -> None:
        self.index, self.showing_contents = self.lesson.steps.index(page), False
        super().open(page)

    def on_page(self, value: str) -> None:
        if 0 <= int(value) < len(self.lesson.steps):
            self.open(self.lesson.steps[int(value)])

    def on_turn_page(self, value: str) -> None:
        self.on_page(str(self.index + int(value)))

    def on_contents(self, _: str) -> None:
        self.showing_contents = not self.showing_contents

    def render(self) -> Markup:
        lesson, steps = self.lesson, self.lesson.steps
        done = sum(map(self.is_done, steps))
        bar = box(
            "bar",
            button("Contents", "contents", aria_expanded=str(self.showing_contents).lower()),
            tag("b", f"{self.page.label} of {len(lesson.exercises if self.page.exercise else lesson.pages)}"),
            tag("progress", value=done, max=len(steps), aria_label="Done so far"),
            box("grow muted", "All done!" if done == len(steps) else f"{done} of {len(steps)} done"),
            self.page_buttons(),
            button("Back", "turn_page", -1, enabled=self.index > 0),
            button(
                "Next", "turn_page", 1, enabled=self.index < len(steps) - 1, primary=self.is_done(self.page)
            ),
        )
        return join((bar, self.options(), self._contents() if self.showing_contents else self.page_view()))

    def _contents(self) -> Markup:
        topics = (
            tag("div", tag("h3", topic), *(self._entry(index, page) for index, page in entries))
            for topic, entries in groupby(enumerate(self.lesson.steps), lambda entry: entry[1].topic)
        )
        return box("contents", *topics, role="navigation", aria_label="Contents", data_key="contents")

    def _entry(self, index: int, page: Page) -> Markup:
        number = page.label.replace("Page ", "").replace("Exercise ", "Ex. ")
        text = f"{number}. {page.title}{' ✓' * self.is_done(page)}"
        return button(text, "page", index, aria_current="page" if index == self.index else None)
