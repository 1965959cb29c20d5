"""What the home page needs of Venables."""

from functools import partial
from typing import Any

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, content_of, game_from
from venables.classic.lessons.lesson import ClassicPage, parse_lesson
from venables.classic.widgets.by_link import ClassicByLink
from venables.classic.widgets.play import PlayController, first_match, play_from
from venables.classic.widgets.replay import ReplayController
from venables.classic.widgets.tutorial import TutorialController
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.store import ProgressStore
from venables.common.widgets.by_link import LinkKind
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files


class ClassicPages:
    name = "venables"
    example = "tutorials/example-game.json"
    game_type: type[Any] = Game
    by_link: LinkKind[Any] = ClassicByLink()

    def content_of(self, game: Game) -> dict[str, Any]:
        return content_of(game)

    def game_from(self, content: object) -> Game:
        return game_from(content)

    def parse_lesson(self, text: str) -> Lesson[ClassicPage]:
        return parse_lesson(text)

    def tutorial(self, lesson: Lesson[ClassicPage], store: ProgressStore, files: Files) -> TutorialController:
        return TutorialController(lesson, store, Style(), files)

    def first_match(self, store: ProgressStore, files: Files) -> PlayController:
        return first_match(store, Style(), files)

    def review(self, game: Game, store: ProgressStore, files: Files) -> ReplayController:
        return ReplayController(game, Style(), Pace(), files, partial(play_from, store=store), reviewing=True)
