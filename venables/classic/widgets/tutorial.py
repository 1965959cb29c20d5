"""Steps through a lesson's pages and exercises."""

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.lessons.lesson import Lesson, Page
from venables.classic.widgets.page import PageController
from venables.common.lessons.progress import Progress
from venables.common.widgets.html import join
from venables.common.widgets.stepper import Stepper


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
