"""`vn.tutorial`: steps through a lesson's pages and exercises."""

from markupsafe import Markup

from venables.classic.drawing.style import Style, checked_style
from venables.classic.lessons.lesson import Lesson, Page, load_lesson
from venables.classic.widgets.page import PageController
from venables.common import checks
from venables.common.files.paths import PathLike
from venables.common.lessons.progress import Progress, open_progress
from venables.common.widgets.html import join
from venables.common.widgets.panel import Panel
from venables.common.widgets.stepper import Stepper
from venables.errors import VenablesError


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
            first = among[checks.integer(name, number, 1, len(among)) - 1]
    return Panel(TutorialController(lesson, first, open_progress(progress), style))


class TutorialController(PageController, Stepper):
    label = "Venables tutorial"

    def __init__(self, lesson: Lesson, first: Page | None, progress: Progress, style: Style) -> None:
        super().__init__(lesson.title, progress, style)
        self.lesson, self.steps = lesson, lesson.steps
        if first:
            self.go_to(lesson.steps.index(first))
        else:
            self.resume()

    def resume(self) -> None:
        self.go_to(next((index for index in range(len(self.steps)) if not self.step_is_done(index)), 0))

    def open_step(self, index: int) -> None:
        self.open(self.lesson.steps[index])

    def step_is_done(self, index: int) -> bool:
        return self.is_done(self.lesson.steps[index])

    def render(self) -> Markup:
        of_its_kind = self.lesson.exercises if self.page.exercise else self.lesson.pages
        bar = self.stepper_bar(len(of_its_kind), self.page_buttons())
        return join((bar, self.options(), self.contents() if self.showing_contents else self.page_view()))
