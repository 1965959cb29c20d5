"""Steps through a lesson: turns that the engine plays out, and questions about their chances."""

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.marks import Entry
from venables.common.lessons.prose import to_html
from venables.common.widgets.html import box, button, join, note, tag
from venables.common.widgets.stepper import Stepper
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.lessons.lesson import Page
from venables.tirnoval.lessons.questions import Question
from venables.tirnoval.widgets.play import FIRST_OPPONENT, PlayController, first_match
from venables.tirnoval.widgets.table import TableController


class TutorialController(TableController, Stepper[Page]):
    label = "Tirnoval tutorial"
    first_opponent = FIRST_OPPONENT

    def __init__(self, lesson: Lesson[Page], desk: Desk, look: Look, index: int | None = None) -> None:
        super().__init__(look)
        self.begin_lesson(lesson, desk, index, None)

    def open(self, page: Page) -> None:
        self.page, self._attempt_is_recorded = page, False
        self._answer: str | None = None
        self.put_on_table(page.game.copy())

    def first_game(self, name: str) -> PlayController:
        return first_match(name, self.look).paced(self.pace)

    def is_live(self) -> bool:
        return not self.page.question and self.course.state.turns == course_of(self.page.game).state.turns

    def is_asked(self, decision: Decision) -> bool:
        """Only what the page speaks of, so that no question comes before its rule."""
        return decision.kind in self.page.choices

    def decide_unasked(self, decision: Decision) -> None:
        self.game.decide(self.page.roll if decision.kind == "roll" else decision.default)

    def on_reset(self, _: str) -> None:
        self.open(self.page)

    def on_answer(self, option: str) -> None:
        if (question := self.page.question) and self._answer is None:
            self._answer, step = option, self.steps[self.index]
            self.desk.record_attempt(self.outline, step, solved=option == question.answer, moves=1, par=1)
            self.record(step, Entry(answer_shown=True, par=1))

    def _turn_is_over(self) -> bool:
        return not self.is_live() and self.shown == len(self.course.steps)

    def _went_as_suggested(self) -> bool:
        played = self.game.history[len(self.page.game.history)].choices
        return self.page.choices.items() <= played.items()

    def handle(self, action: str, value: str) -> str | None:
        notice = super().handle(action, value)
        # As soon as the turn is decided, since the learner may leave before its last phases are shown.
        if not (self.page.question or self.is_live() or self._attempt_is_recorded):
            self._attempt_is_recorded = True
            self.desk.record_attempt(self.outline, self.steps[self.index], solved=self._went_as_suggested())
        return notice

    def _ending(self) -> Markup | None:
        if not self._turn_is_over():
            return None
        if not self._went_as_suggested():
            return tag("p", "That was legal, but not what this page suggests. Press Reset to try again.")
        onward = "Play a game" if self.is_last_step else "Next"
        praise = tag("p", f"✓ That was the turn. Press {onward}, or Reset to try it another way.")
        return join(praise, to_html(self.page.afterward))

    def _quiz(self, question: Question) -> Markup:
        task = tag("p", tag("b", question.task))
        if self._answer is None:
            answers = (button(option, "answer", option, data_choice=True) for option in question.options)
            return note("task", task, box("bar", *answers))
        reasoning = tag("p", question.reasoning)
        if self._answer != question.answer:
            verdict = tag("p", tag("b", f"Not {self._answer}. "), button("Try again", "reset", primary=True))
            return note("astray", task, reasoning, verdict)
        praise = self.praise(self.steps[self.index], f"{question.answer} is right.")
        return note("good", task, praise, reasoning, to_html(self.page.afterward))

    def render(self) -> Markup:
        page, began = self.page, len(course_of(self.page.game).steps)
        reset = button("Reset", "reset", enabled=self.shown > began or self._answer is not None)
        bar = self.stepper_bar(reset)
        if self.showing_contents:
            return join(self.learner_line(), bar, self.contents())
        prose = box("prose", tag("h3", page.title), to_html(page.text))
        if page.question:
            board, aside = self.board(page.question.routes), box("aside", prose, self._quiz(page.question))
        else:
            board, aside = self.board(), box("aside", prose, self.prompt(self._ending()), self.story(began))
        return join(self.learner_line(), bar, box("tirnoval", board, aside, data_key="lesson"))
