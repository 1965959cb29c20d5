"""One page or exercise on screen: a turn that the engine plays out, or a question about its chances."""

from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from venables.common.lessons.markbook import Markbook
from venables.common.lessons.marks import Entry
from venables.common.lessons.outline import OutlineStep
from venables.common.lessons.prose import to_html
from venables.common.widgets.attempt import Attempt
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.controls import Pace
from venables.common.widgets.html import box, button, join, note, tag
from venables.common.widgets.stepper import praise, try_again, way_on
from venables.tirnoval.drawing.marks import own_marks
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.lessons.lesson import TirnovalPage
from venables.tirnoval.lessons.questions import Question
from venables.tirnoval.widgets.phases import Phases
from venables.tirnoval.widgets.table import Table, TableAppearance


class OpenPage(Part):
    """One attempt, which goes into the `markbook` under `step`. It is the `Decider` of its own turn."""

    def __init__(self, page: TirnovalPage, step: OutlineStep, markbook: Markbook, pace: Pace) -> None:
        self._page, self._step, self._markbook = page, step, markbook
        self.phases = Phases(page.game.copy(), self, pace)
        self._steps_given = self.phases.shown
        self._answer: str | None = None
        self._is_recorded = False

    def is_live(self, game: Game) -> bool:
        return (
            not self._page.question and course_of(game).state.turns == course_of(self._page.game).state.turns
        )

    def asks_person(self, game: Game, decision: Decision) -> bool:
        """Only what the page speaks of, so that no question comes before its rule."""
        return decision.kind in self._page.choices

    def decide_unasked(self, game: Game, decision: Decision) -> None:
        game.decide(self._page.roll if decision.kind == "roll" else decision.default)

    def actions(self) -> Actions:
        return {**self.phases.actions(), "answer": self._take_answer}

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        notice = proceed()
        # As soon as the turn is decided, since the learner may leave before its last phases are shown.
        if not (self._page.question or self.is_live(self.phases.game) or self._is_recorded):
            self._is_recorded = True
            self._markbook.record_attempt(self._step, solved=self._went_as_suggested())
        return notice

    def attempt(self) -> Attempt | None:
        """The choices so far, while the turn is not over."""
        steps = course_of(self.phases.game).steps[self._steps_given :]
        made = [step.choice for step in steps if step.asked]
        return Attempt(self._step.task or "", made, []) if made and self.is_live(self.phases.game) else None

    def take_up(self, attempt: Attempt) -> None:
        if attempt.task == self._step.task:
            for choice in attempt.made:
                self.phases.game.decide(choice)
            self.phases.shown = len(course_of(self.phases.game).steps)

    def _take_answer(self, option: str) -> None:
        if (question := self._page.question) and self._answer is None:
            self._answer = option
            self._markbook.record_attempt(self._step, solved=option == question.answer, moves=1, par=1)
            self._markbook.record(self._step, Entry(answer_shown=True, par=1))

    def _went_as_suggested(self) -> bool:
        played = self.phases.game.history[len(self._page.game.history)].choices
        return self._page.choices.items() <= played.items()

    def reset_button(self) -> Markup:
        return button(
            "Reset", "reset", enabled=self.phases.shown > self._steps_given or self._answer is not None
        )

    @property
    def has_verdict(self) -> bool:
        if self._page.question:
            return self._answer is not None
        return not self.is_live(self.phases.game) and self.phases.is_caught_up

    def render(
        self, appearance: TableAppearance, onward: Markup | None, end_of_topic: Markup | None
    ) -> Markup:
        """`onward` is the button that leads on."""
        page, table = self._page, Table(self.phases.game, self.phases.shown, appearance, self._question())
        prose = box("prose", tag("h3", page.title), to_html(page.text), end_of_topic)
        if page.question:
            board, aside = (
                table.board(page.question.routes, own_marks(page.own, appearance.look)),
                box("aside", prose, self._quiz(page.question, onward)),
            )
        else:
            prompt = table.prompt(self._ending(onward))
            board, aside = (
                table.board(on_top=own_marks(page.own, appearance.look)),
                box("aside", prose, prompt, table.story(self._steps_given)),
            )
        return box("tirnoval", board, aside, data_key="lesson")

    def _question(self) -> Decision | None:
        """Its default is the blue button, so that is what the page suggests."""
        decision = self.phases.question()
        if decision and (suggested := self._page.choices[decision.kind]) in decision.options:
            return replace(decision, default=suggested)
        return decision

    def _ending(self, onward: Markup | None) -> Markup | None:
        if not self.has_verdict:
            return None
        if not self._went_as_suggested():
            return join(try_again(), tag("p", "That was legal, but not what this page suggests."))
        well_done = tag("p", "✓ That was the turn. Reset lets you try it another way.")
        return join(way_on(onward), well_done, to_html(self._page.afterward))

    def _quiz(self, question: Question, onward: Markup | None) -> Markup:
        task = tag("p", tag("b", question.task))
        if self._answer is None:
            answers = (button(option, "answer", option, data_choice=True) for option in question.options)
            return note("task", task, box("bar", *answers))
        reasoning = tag("p", question.reasoning)
        if self._answer != question.answer:
            return note("astray", task, try_again(), tag("p", tag("b", f"Not {self._answer}.")), reasoning)
        well_done = praise(self._markbook.marks.at(self._step), f"{question.answer} is right.")
        return note("good", task, way_on(onward), well_done, reasoning, to_html(self._page.afterward))
