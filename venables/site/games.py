"""The games of the home page, and a teacher's lesson for whichever of them it names."""

from typing import Any

from venables.classic.widgets.pages import ClassicPages
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import game_in
from venables.common.lessons.outline import Outline
from venables.common.seats import Seated
from venables.common.widgets.attempt import Exercising
from venables.common.widgets.files import Files
from venables.common.widgets.pages import GamePages
from venables.tirnoval.widgets.pages import TirnovalPages

# From here on, the site knows of a game only what both have.
_PAGES: tuple[GamePages[Any], ...] = ClassicPages(), TirnovalPages()
VENABLES: GamePages[Seated] = _PAGES[0]
TIRNOVAL: GamePages[Seated] = _PAGES[1]
_BY_NAME = {game.name: game for game in (VENABLES, TIRNOVAL)}


def _game_of(lesson: str) -> GamePages[Seated]:
    """For a lesson of neither game, the main game's reader says what is wrong."""
    return _BY_NAME.get(game_in(lesson), VENABLES)


def outline_of(text: str) -> Outline:
    """It raises unless the whole lesson is sound."""
    return _game_of(text).outline_of(text)


def tutorial_of(text: str, file_name: str, desk: Desk, files: Files) -> Exercising:
    return _game_of(text).tutorial(text, file_name, desk, files)
