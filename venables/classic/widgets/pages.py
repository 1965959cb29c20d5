"""What the home page needs of Venables."""

from functools import partial
from typing import Any

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.kind import ClassicKind
from venables.classic.lessons.lesson import ClassicPage, parse_lesson
from venables.classic.widgets.by_link import ClassicByLink
from venables.classic.widgets.play import PlayController, first_match, play_from
from venables.classic.widgets.replay import ReplayController
from venables.classic.widgets.tutorial import TutorialController
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.widgets.by_link import LinkKind
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files


class ClassicPages(ClassicKind):
    example = "tutorials/example-game.json"
    by_link: LinkKind[Any] = ClassicByLink()

    def parse_lesson(self, text: str) -> Lesson[ClassicPage]:
        return parse_lesson(text)

    def tutorial(self, lesson: Lesson[ClassicPage], desk: Desk, files: Files) -> TutorialController:
        return TutorialController(lesson, desk, Style(), files)

    def first_match(self, desk: Desk, files: Files) -> PlayController:
        return first_match(desk, Style(), files)

    def review(self, game: Game, desk: Desk, files: Files) -> ReplayController:
        return ReplayController(game, Style(), Pace(), files, partial(play_from, desk=desk), reviewing=True)
