"""Steps through a lesson's pages and exercises, and leads on to a game."""

from collections.abc import Sequence

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.markbook import Markbook
from venables.common.widgets.attempt import Exercising
from venables.common.widgets.controller import Actions, Observed, Part
from venables.common.widgets.controls import Menu, Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import join, row
from venables.common.widgets.learners import LearnerBar, LearnerEvents
from venables.common.widgets.stepper import FirstGame, Stepper
from venables.tirnoval.engine.game import Game
from venables.tirnoval.lessons.lesson import TirnovalPage
from venables.tirnoval.widgets.next_game import FIRST_OPPONENT
from venables.tirnoval.widgets.page import OpenPage
from venables.tirnoval.widgets.play import PlayController, first_match
from venables.tirnoval.widgets.table import TableAppearance, observed


class TutorialController(Exercising):
    label = "Tirnoval tutorial"
    page: OpenPage

    def __init__(
        self,
        lesson: Lesson[TirnovalPage],
        desk: Desk,
        look: Look,
        pace: Pace,
        files: Files,
        index: int | None = None,
    ) -> None:
        super().__init__()
        self._files, self._appearance, self._pace = files, TableAppearance(look), pace
        self._markbook, self._menu = Markbook(desk, lesson.outline), Menu()
        self._stepper = Stepper(lesson, self._markbook.marks, self._open_page, index)
        self.learner = LearnerBar(
            desk, files, LearnerEvents(self._resume, keep_place=self._stepper.keep_place)
        )
        self._first_game = FirstGame(FIRST_OPPONENT, self._first_match, self.show_guest)
        self.page = self._new_attempt()

    @property
    def game(self) -> Game:
        return self.page.phases.game

    def parts(self) -> Sequence[Part]:
        return self.learner, self._stepper, self.page, self._first_game, self._appearance, self._menu

    def actions(self) -> Actions:
        return {"reset": lambda _: self._open_page()}

    def observed(self) -> Observed:
        return observed(self.game)

    def tick_delay(self) -> int | None:
        return self.page.phases.tick_delay()

    def _new_attempt(self) -> OpenPage:
        self._appearance.zoomed = self._stepper.page.question is not None  # its marbles must be counted
        return OpenPage(self._stepper.page, self._stepper.step, self._markbook, self._pace)

    def _open_page(self) -> None:
        self.page = self._new_attempt()

    def _resume(self) -> None:
        self._markbook.enter_lesson()
        self._first_game.forget()
        self._stepper.resume(self._markbook.marks)

    def _first_match(self) -> PlayController:
        return first_match(self.learner.desk, self._appearance.look, Pace(self._pace.seconds), self._files)

    def _last_way(self, words: str, primary: bool) -> Markup:
        return self._first_game.button(words, primary=primary)

    def render(self) -> Markup:
        stepper, done = self._stepper, self._markbook.marks.done
        has_verdict = self.page.has_verdict and not stepper.showing_contents
        bar = stepper.bar(done, self.page.reset_button(), self._last_way, self._menu, has_verdict=has_verdict)
        menu = self._menu.render(self.learner.menu_row(), row("Look", self._appearance.switches()))
        if stepper.showing_contents:
            view = stepper.contents(done)
        else:
            view = self.page.render(self._appearance, stepper.onward(self._last_way), stepper.end_of_topic())
        return join(self.learner.render(), bar, menu, view)
