"""Short lessons, each played out by the engine."""

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.lessons.desk import Desk
from venables.common.lessons.prose import to_html
from venables.common.seats import set_seating
from venables.common.widgets.html import box, button, join, tag
from venables.common.widgets.stepper import Stepper
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.lessons.pages import LESSON_TITLE, outline, pages
from venables.tirnoval.widgets.play import PlayController, people_at
from venables.tirnoval.widgets.table import TableController


class TutorialController(TableController, Stepper):
    label = "Tirnoval tutorial"
    first_opponent = "rush"

    def __init__(self, index: int | None, desk: Desk, look: Look, pace: float) -> None:
        super().__init__(look, pace)
        self.steps = outline()
        self.begin(desk, LESSON_TITLE, self.steps)
        self.go_to(self.place_to_resume() if index is None else index)

    def open_step(self, index: int) -> None:
        self.page, self._attempt_is_recorded = pages()[index], False
        self.put_on_table(self.page.game.copy())

    def first_game(self) -> PlayController:
        game = Game()
        set_seating(game, self.against_first_opponent(people_at(game)))
        return PlayController(game, self.look, self.pace)

    def is_live(self) -> bool:
        return self.course.state.turns == course_of(self.page.game).state.turns

    def decide_unasked(self, decision: Decision) -> None:
        self.game.decide(self.page.roll if decision.kind == "roll" else decision.default)

    def on_reset(self, _: str) -> None:
        self.open_step(self.index)

    def _turn_is_over(self) -> bool:
        return not self.is_live() and self.shown == len(self.course.steps)

    def _went_as_suggested(self) -> bool:
        played = self.game.history[len(self.page.game.history)].choices
        return self.page.choices.items() <= played.items()

    def handle(self, action: str, value: str) -> str | None:
        notice = super().handle(action, value)
        # As soon as the turn is decided, since the learner may leave before its last phases are shown.
        if not self.is_live() and not self._attempt_is_recorded:
            self._attempt_is_recorded = True
            self.desk.record_attempt(self.step_key(self.index), solved=self._went_as_suggested())
        return notice

    def _ending(self) -> str | None:
        if not self._turn_is_over():
            return None
        if self._went_as_suggested():
            onward = "Play a game" if self.is_last_step else "Next"
            return f"✓ That was the turn. Press {onward}, or Reset to try it another way."
        return "That was legal, but not what this page suggests. Press Reset to try again."

    def render(self) -> Markup:
        page, began = self.page, len(course_of(self.page.game).steps)
        bar = self.stepper_bar(len(self.steps), button("Reset", "reset", enabled=self.shown > began))
        if self.showing_contents:
            return join((self.learner_line(), bar, self.contents()))
        prose = box("prose", tag("h3", page.title), to_html(page.text))
        aside = box("aside", prose, self.prompt(self._ending()), self.story(began))
        return join((self.learner_line(), bar, box("tirnoval", self.board(), aside, data_key="lesson")))
