"""Steps through a lesson's pages and exercises, and leads on to a game."""

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.seats import two_people
from venables.classic.lessons.lesson import Page
from venables.classic.widgets.page import PageController
from venables.classic.widgets.play import PlayController
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.runs import seeds
from venables.common.seats import set_seating
from venables.common.widgets.html import join
from venables.common.widgets.stepper import Stepper


class TutorialController(PageController, Stepper):
    label = "Venables tutorial"
    first_opponent = "beginner"

    def __init__(
        self,
        lesson: Lesson[Page],
        desk: Desk,
        style: Style,
        *,
        index: int | None = None,
        topic: str | None = None,
    ) -> None:
        super().__init__(style)
        self.lesson, self.steps, self.topic = lesson, lesson.outline, topic
        self.begin(desk, lesson.title, lesson.outline)
        self.go_to(self.place_to_resume() if index is None else index)

    def open_step(self, index: int) -> None:
        self.open(self.lesson.steps[index])

    def step_is_done(self, index: int) -> bool:
        return self.is_done(self.lesson.steps[index])

    def first_game(self) -> PlayController:
        seed = seeds.resolve(None)
        game = Game.new(seed=seed)
        set_seating(game, self.against_first_opponent(two_people(), seed))
        return PlayController(game, self.look, seed)

    def render(self) -> Markup:
        bar = self.stepper_bar(self.lesson.count_like(self.page), self.page_buttons())
        view = self.contents() if self.showing_contents else self.page_view()
        return join((self.learner_line(), bar, self.options(), view))
