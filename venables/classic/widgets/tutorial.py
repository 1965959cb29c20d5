"""Steps through a lesson's pages and exercises, and leads on to a game."""

from collections.abc import Sequence

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.lessons.lesson import ClassicPage
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.page import OpenPage
from venables.classic.widgets.play import FIRST_OPPONENT, PlayController, first_match
from venables.classic.widgets.stage import observed
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.markbook import Markbook
from venables.common.widgets.attempt import Exercising
from venables.common.widgets.controller import Observed, Part
from venables.common.widgets.controls import Menu
from venables.common.widgets.files import Files
from venables.common.widgets.html import join, row
from venables.common.widgets.learners import LearnerBar, LearnerEvents
from venables.common.widgets.stepper import FirstGame, Stepper


class TutorialController(Exercising):
    label = "Venables tutorial"
    page: OpenPage

    def __init__(
        self,
        lesson: Lesson[ClassicPage],
        desk: Desk,
        style: Style,
        files: Files,
        index: int | None = None,
        topic: str | None = None,
    ) -> None:
        super().__init__()
        self._files, self._appearance, self._menu = files, BoardAppearance(style), Menu()
        self._markbook = Markbook(desk, lesson.outline)
        self._stepper = Stepper(lesson, self._markbook.marks, self._turn_page, index, topic)
        events = LearnerEvents(self._resume, lambda: self.page.note_reading(), self._stepper.keep_place)
        self.learner = LearnerBar(desk, files, events)
        self._first_game = FirstGame(FIRST_OPPONENT, self._first_match, self.show_guest)
        self.page = self._opened_page()

    @property
    def game(self) -> Game | None:
        return self.page.game

    def parts(self) -> Sequence[Part]:
        return self.learner, self._stepper, self.page, self._first_game, self._appearance, self._menu

    def observed(self) -> Observed:
        return observed(self.game)

    def _opened_page(self) -> OpenPage:
        page = OpenPage(self._stepper.page, self._stepper.step, self._markbook, self._appearance)
        if self.learner.is_attended:
            page.note_reading()
        return page

    def _turn_page(self) -> None:
        self.page = self._opened_page()

    def _resume(self) -> None:
        self._markbook.enter_lesson()
        self._first_game.forget()
        self._stepper.resume(self._markbook.marks)

    def _first_match(self) -> PlayController:
        return first_match(self.learner.desk, self._appearance.look, self._files)

    def render(self) -> Markup:
        stepper, done = self._stepper, self._markbook.marks.done
        if self.page.is_only_read:
            done.add(stepper.step)
        has_verdict = self.page.has_verdict and not stepper.showing_contents
        bar = stepper.bar(done, self.page.buttons(), self._first_game, self._menu, has_verdict=has_verdict)
        menu = self._menu.render(self.learner.menu_row(), row("Look", self._appearance.all_switches()))
        if stepper.showing_contents:
            view = stepper.contents(done)
        else:
            view = self.page.render(stepper.onward(self._first_game), stepper.end_of_topic())
        return join(self.learner.render(), bar, menu, view)
