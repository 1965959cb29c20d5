"""Steps through a lesson's pages and exercises, and leads on to a game."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.lessons import course
from venables.classic.lessons.lesson import ClassicPage, load_lesson
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.page import OpenPage
from venables.classic.widgets.play import FIRST_OPPONENT, PlayController, first_match
from venables.classic.widgets.practice import PracticeStep
from venables.classic.widgets.stage import observed
from venables.classic.widgets.standing import MyProgress
from venables.common.files.paths import bundled
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.markbook import Markbook
from venables.common.lessons.marks import Entry
from venables.common.lessons.progress import Progress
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
        *,
        follows_course: bool = False,
    ) -> None:
        """If it `follows_course`, each learner gets whichever of the course's lessons they stopped in."""
        super().__init__()
        self._files, self._appearance, self._menu = files, BoardAppearance(style), Menu()
        self._follows_course, self._my_progress = follows_course, MyProgress()
        self.learner = LearnerBar(desk, files, LearnerEvents(self._resume, self._attend, self._keep_place))
        self._practice = PracticeStep(
            lambda: self._stepper.page, self._appearance, desk, files, self.show_guest
        )
        self._given_lesson, self._topic = lesson, topic
        self._enter(self._learners_lesson(), index, topic)

    def _learners_lesson(self) -> Lesson[ClassicPage]:
        is_further = self._follows_course and course.is_in_strategy(self.learner.desk.progress)
        return load_lesson(bundled(course.STRATEGY_FILE)) if is_further else self._given_lesson

    def _enter(self, lesson: Lesson[ClassicPage], index: int | None = None, topic: str | None = None) -> None:
        self._lesson, self._markbook = lesson, Markbook(self.learner.desk, lesson.outline)
        self._stepper: Stepper[ClassicPage] = Stepper(
            lesson, self._markbook.marks, self._turn_page, index, topic
        )
        opponent = course.LAST_OPPONENT if lesson.title == course.STRATEGY_TITLE else FIRST_OPPONENT
        self._first_game = FirstGame(opponent, partial(self._match, opponent), self.show_guest)
        self._turn_page()

    @property
    def game(self) -> Game | None:
        return self.page.game

    def parts(self) -> Sequence[Part]:
        games = self._first_game, self._practice
        return self.learner, self._my_progress, self._stepper, self.page, *games, self._appearance, self._menu

    def actions(self) -> Actions:
        return {
            "learn": lambda _: self._enter(load_lesson()),
            "strategy": lambda _: self._enter(load_lesson(bundled(course.STRATEGY_FILE))),
        }

    def come_back(self) -> None:
        if self.learner.is_attended and self._practice.is_done():
            self._markbook.record(self._stepper.step, Entry(done=True))

    def observed(self) -> Observed:
        return observed(self.game)

    def _turn_page(self) -> None:
        self.page = OpenPage(self._stepper.page, self._stepper.step, self._markbook, self._appearance)
        if self.learner.is_attended:
            self._attend()

    def _attend(self) -> None:
        self.page.note_reading()
        self.come_back()

    def _keep_place(self, progress: Progress) -> None:
        self._stepper.keep_place(progress)
        course.note_lesson(progress, self._lesson.title)

    def _resume(self) -> None:
        self._practice.forget()
        self._enter(self._learners_lesson(), topic=self._topic)

    def _match(self, opponent: str) -> PlayController:
        has_map = self._appearance.shows_map or opponent != FIRST_OPPONENT
        return first_match(self.learner.desk, self._appearance.look, self._files, opponent, has_map=has_map)

    def _last_way(self, words: str, primary: bool) -> Markup | None:
        """What follows the last step. After the rules that is a first game, and then strategy."""
        if self._lesson.title == course.STRATEGY_TITLE:
            return self._first_game.button(f"Play {course.LAST_OPPONENT}", primary=primary)
        if any(step.practice for step in self._lesson.steps):
            return None
        if self._lesson.title == course.RULES_TITLE and course.games_of(self.learner.desk.progress):
            return button("On to strategy", "strategy", primary=primary)
        return self._first_game.button(words, primary=primary)

    def _other_lesson(self) -> Markup | None:
        if self._lesson.title == course.RULES_TITLE:
            return button("The strategy lesson", "strategy")
        return button("The rules", "learn") if self._lesson.title == course.STRATEGY_TITLE else None

    def _way_from_progress(self) -> Markup:
        if self._lesson.title == course.RULES_TITLE and course.is_past_the_rules(self.learner.desk.progress):
            return button("Go there", "strategy", primary=True)
        return button("Back to the lesson", "my_progress", primary=True)

    def render(self) -> Markup:
        if self._my_progress.is_open:
            standing = self._my_progress.render(self.learner.desk.progress, self._way_from_progress())
            return join(self.learner.render(), standing)
        stepper, done, page = self._stepper, self._markbook.marks.done, self._stepper.page
        if self.page.is_only_read or self._practice.is_done():
            done.add(stepper.step)
        has_verdict = (self.page.has_verdict or bool(page.practice)) and not stepper.showing_contents
        buttons = None if page.practice else self.page.buttons()
        bar = stepper.bar(done, buttons, self._last_way, self._menu, has_verdict=has_verdict)
        menu = self._menu.render(
            self.learner.menu_row(),
            box("bar", self._my_progress.button()),
            row("Look", self._appearance.all_switches()),
        )
        onward = stepper.onward(self._last_way)
        if stepper.showing_contents:
            view = join(box("bar", self._other_lesson(), self._my_progress.button()), stepper.contents(done))
        elif page.practice:
            view = self._practice.render(page.practice, onward, stepper.end_of_topic())
        else:
            view = self.page.render(onward, stepper.end_of_topic())
        return join(self.learner.render(), bar, menu, view)
