"""The games of the home page, and a teacher's lesson for whichever of them it names."""

from dataclasses import replace

from venables.classic.widgets.pages import ClassicPages
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import game_in
from venables.common.lessons.outline import Outline
from venables.common.widgets.controller import Controller
from venables.common.widgets.files import Files
from venables.common.widgets.pages import GamePages
from venables.tirnoval.widgets.pages import TirnovalPages

VENABLES: GamePages = ClassicPages()
TIRNOVAL: GamePages = TirnovalPages()
_BY_NAME = {game.name: game for game in (VENABLES, TIRNOVAL)}


def _game_of(lesson: str) -> GamePages:
    """For a lesson of neither game, the main game's reader says what is wrong."""
    return _BY_NAME.get(game_in(lesson), VENABLES)


def outline_of(text: str) -> Outline:
    """It raises unless the whole lesson is sound."""
    return _game_of(text).parse_lesson(text).outline


def tutorial_of(text: str, file_name: str, desk: Desk, files: Files) -> Controller:
    game = _game_of(text)
    return game.tutorial(replace(game.parse_lesson(text), file=file_name), desk, files)
