"""Steps through a lesson's pages and exercises, and leads on to a game."""

from collections.abc import Sequence

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.lessons.course import RULES_TITLE, STRATEGY_FILE, games_of
from venables.classic.lessons.lesson import ClassicPage, load_lesson
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.page import OpenPage
from venables.classic.widgets.play import FIRST_OPPONENT, PlayController, first_match
from venables.classic.widgets.practice import PracticeStep
from venables.classic.widgets.stage import observed
from venables.common.files.paths import bundled
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.markbook import Markbook
from venables.common.lessons.marks import Entry
from venables.common.widgets.attempt import Exercising
from venables.common.widgets.controller import Actions, Observed, Part
from venables.common.widgets.controls import Menu
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, row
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
        events = LearnerEvents(self._resume, self._attend, self._stepper.keep_place)
        self.learner = LearnerBar(desk, files, events)
        self._first_game = FirstGame(FIRST_OPPONENT, self._first_match, self.show_guest)
        self._practice = PracticeStep(
            lambda: self._stepper.page, lambda: self._appearance.look, desk, files, self.show_guest
        )
        self._is_the_rules = lesson.title == RULES_TITLE
        self._has_practice = any(step.practice for step in lesson.steps)
        self.page = self._opened_page()

    @property
    def game(self) -> Game | None:
        return self.page.game

    def parts(self) -> Sequence[Part]:
        games = self._first_game, self._practice
        return self.learner, self._stepper, self.page, *games, self._appearance, self._menu

    def actions(self) -> Actions:
        return {"strategy": self._open_strategy}

    def come_back(self) -> None:
        practice = self._stepper.page.practice
        if practice and self.learner.is_attended and practice.is_done(self.learner.desk.progress):
            self._markbook.record(self._stepper.step, Entry(done=True))

    def _open_strategy(self, _: str) -> None:
        lesson = load_lesson(bundled(STRATEGY_FILE))
        self.guest = TutorialController(lesson, self.learner.desk, self._appearance.look, self._files)

    def observed(self) -> Observed:
        return observed(self.game)

    def _opened_page(self) -> OpenPage:
        page = OpenPage(self._stepper.page, self._stepper.step, self._markbook, self._appearance)
        if self.learner.is_attended:
            page.note_reading()
            self.come_back()
        return page

    def _attend(self) -> None:
        self.page.note_reading()
        self.come_back()

    def _turn_page(self) -> None:
        self.page = self._opened_page()

    def _resume(self) -> None:
        self._markbook.enter_lesson()
        self._first_game.forget()
        self._practice.forget()
        self._stepper.resume(self._markbook.marks)

    def _first_match(self) -> PlayController:
        return first_match(self.learner.desk, self._appearance.look, self._files)

    def _last_way(self, words: str, primary: bool) -> Markup | None:
        """What follows the last step. After the rules that is a first game, and then strategy."""
        if self._has_practice:
            return None
        if self._is_the_rules and games_of(self.learner.desk.progress):
            return button("On to strategy", "strategy", primary=primary)
        return self._first_game.button(words, primary=primary)

    def render(self) -> Markup:
        stepper, done, page = self._stepper, self._markbook.marks.done, self._stepper.page
        if self.page.is_only_read or (page.practice and page.practice.is_done(self.learner.desk.progress)):
            done.add(stepper.step)
        has_verdict = (self.page.has_verdict or bool(page.practice)) and not stepper.showing_contents
        buttons = None if page.practice else self.page.buttons()
        bar = stepper.bar(done, buttons, self._last_way, self._menu, has_verdict=has_verdict)
        menu = self._menu.render(self.learner.menu_row(), row("Look", self._appearance.all_switches()))
        onward = stepper.onward(self._last_way)
        if stepper.showing_contents:
            strategy = button("The strategy lesson", "strategy") if self._is_the_rules else None
            view = join(stepper.contents(done), box("bar", strategy))
        elif page.practice:
            view = self._practice.render(page.practice, onward, stepper.end_of_topic())
        else:
            view = self.page.render(onward, stepper.end_of_topic())
        return join(self.learner.render(), bar, menu, view)
