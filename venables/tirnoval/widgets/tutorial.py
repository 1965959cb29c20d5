"""Short lessons, each played out by the engine."""

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.lessons.prose import to_html
from venables.common.widgets.html import box, button, join, tag
from venables.common.widgets.stepper import Stepper
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.lessons.pages import pages
from venables.tirnoval.widgets.table import TableController


class TutorialController(TableController, Stepper):
    label = "Tirnoval tutorial"

    def __init__(self, index: int, look: Look, pace: float) -> None:
        super().__init__(look, pace)
        self.steps = pages()
        self._done: set[int] = set()
        self.go_to(index)

    def open_step(self, index: int) -> None:
        self.page = pages()[index]
        self.put_on_table(self.page.game.copy())

    def step_is_done(self, index: int) -> bool:
        return index in self._done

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
        if self._turn_is_over() and self._went_as_suggested():
            self._done.add(self.index)
        return notice

    def _ending(self) -> str | None:
        if not self._turn_is_over():
            return None
        if self._went_as_suggested():
            return "✓ That was the turn. Press Next, or Reset to try it another way."
        return "That was legal, but not what this page suggests. Press Reset to try again."

    def render(self) -> Markup:
        page, began = self.page, len(course_of(self.page.game).steps)
        bar = self.stepper_bar(len(self.steps), button("Reset", "reset", enabled=self.shown > began))
        if self.showing_contents:
            return join((bar, self.contents()))
        prose = box("prose", tag("h3", page.title), to_html(page.text))
        aside = box("aside", prose, self.prompt(self._ending()), self.story(began))
        return join((bar, box("tirnoval", self.board(), aside, data_key="lesson")))
