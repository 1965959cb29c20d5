"""What the home page needs of Tirnoval."""

from functools import partial
from typing import Any

from venables.common.drawing.look import Look
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.widgets.by_link import LinkKind
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.tirnoval.engine.game import Game
from venables.tirnoval.engine.kind import TirnovalKind
from venables.tirnoval.lessons.lesson import TirnovalPage, parse_lesson
from venables.tirnoval.widgets.by_link import TirnovalByLink
from venables.tirnoval.widgets.play import PlayController, first_match, play_from
from venables.tirnoval.widgets.replay import ReplayController
from venables.tirnoval.widgets.tutorial import TutorialController


class TirnovalPages(TirnovalKind):
    example = "data/tirnoval-quick-win.json"
    by_link: LinkKind[Any] = TirnovalByLink()

    def parse_lesson(self, text: str) -> Lesson[TirnovalPage]:
        return parse_lesson(text)

    def tutorial(self, lesson: Lesson[TirnovalPage], desk: Desk, files: Files) -> TutorialController:
        return TutorialController(lesson, desk, Look(), Pace(), files)

    def first_match(self, desk: Desk, files: Files) -> PlayController:
        return first_match(desk, Look(), Pace(), files)

    def review(self, game: Game, desk: Desk, files: Files) -> ReplayController:
        return ReplayController(game, Look(), Pace(), files, partial(play_from, desk=desk), reviewing=True)
