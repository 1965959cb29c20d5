"""Steps through a lesson's pages and exercises, and leads on to a game."""

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.lessons.lesson import Page
from venables.classic.widgets.page import PageController
from venables.classic.widgets.play import FIRST_OPPONENT, PlayController, first_match
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.outline import OutlineStep
from venables.common.widgets.html import join
from venables.common.widgets.stepper import Stepper


class TutorialController(PageController, Stepper[Page]):
    label = "Venables tutorial"
    first_opponent = FIRST_OPPONENT

    def __init__(
        self,
        lesson: Lesson[Page],
        desk: Desk,
        style: Style,
        index: int | None = None,
        topic: str | None = None,
    ) -> None:
        super().__init__(style)
        self.begin_lesson(lesson, desk, index, topic)

    @property
    def step(self) -> OutlineStep:
        return self.steps[self.index]

    def steps_done(self) -> set[int]:
        return super().steps_done() | ({self.index} if self.is_only_read else set())

    def first_game(self, name: str) -> PlayController:
        return first_match(name, self.look)

    def render(self) -> Markup:
        view = self.contents() if self.showing_contents else self.page_view()
        return join(self.learner_line(), self.stepper_bar(self.page_buttons()), self.options(), view)
