"""What the home page needs of Tirnoval."""

from functools import partial
from typing import Any

from venables.common.drawing.look import Look
from venables.common.lessons.lesson import Lesson
from venables.common.lessons.store import ProgressStore
from venables.common.widgets.by_link import LinkKind
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.tirnoval.engine.game import Game, content_of, game_from
from venables.tirnoval.lessons.lesson import TirnovalPage, parse_lesson
from venables.tirnoval.widgets.by_link import TirnovalByLink
from venables.tirnoval.widgets.play import PlayController, first_match, play_from
from venables.tirnoval.widgets.replay import ReplayController
from venables.tirnoval.widgets.tutorial import TutorialController


class TirnovalPages:
    name = "tirnoval"
    example = "data/tirnoval-quick-win.json"
    game_type: type[Any] = Game
    by_link: LinkKind[Any] = TirnovalByLink()

    def content_of(self, game: Game) -> dict[str, Any]:
        return content_of(game)

    def game_from(self, content: object) -> Game:
        return game_from(content)

    def parse_lesson(self, text: str) -> Lesson[TirnovalPage]:
        return parse_lesson(text)

    def tutorial(
        self, lesson: Lesson[TirnovalPage], store: ProgressStore, files: Files
    ) -> TutorialController:
        return TutorialController(lesson, store, Look(), Pace(), files)

    def first_match(self, store: ProgressStore, files: Files) -> PlayController:
        return first_match(store, Look(), Pace(), files)

    def review(self, game: Game, store: ProgressStore, files: Files) -> ReplayController:
        return ReplayController(game, Look(), Pace(), files, partial(play_from, store=store), reviewing=True)
