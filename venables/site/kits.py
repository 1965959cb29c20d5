"""What the home page needs of each game, and a teacher's lesson for whichever game it names."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from venables.classic.drawing.style import Style
from venables.classic.engine import game as classic_game
from venables.classic.lessons import lesson as classic_lesson
from venables.classic.widgets import play as classic_play
from venables.classic.widgets import replay as classic_replay
from venables.classic.widgets import tutorial as classic_tutorial
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson, game_in
from venables.common.widgets.controller import Controller
from venables.common.widgets.replay import Replay
from venables.tirnoval.engine import game as tirnoval_game
from venables.tirnoval.lessons import lesson as tirnoval_lesson
from venables.tirnoval.widgets import play as tirnoval_play
from venables.tirnoval.widgets import replay as tirnoval_replay
from venables.tirnoval.widgets import tutorial as tirnoval_tutorial


class Kit(NamedTuple):
    content_of: Callable[[Any], dict[str, Any]]
    game_from: Callable[[object], Any]
    parse_lesson: Callable[[str], Lesson[Any]]
    tutorial: Callable[[Lesson[Any], Desk, Style], Controller]
    first_match: Callable[[str, Style], Controller]
    replay: Callable[[Any, Style], Replay]
    example: str

    def review(self, game: object) -> Replay:
        return self.replay(game, Style()).with_review(True)


VENABLES = Kit(
    classic_game.content_of,
    classic_game.game_from,
    classic_lesson.parse_lesson,
    classic_tutorial.TutorialController,
    classic_play.first_match,
    classic_replay.ReplayController,
    "tutorials/example-game.json",
)
TIRNOVAL = Kit(
    tirnoval_game.content_of,
    tirnoval_game.game_from,
    tirnoval_lesson.parse_lesson,
    tirnoval_tutorial.TutorialController,
    tirnoval_play.first_match,
    tirnoval_replay.ReplayController,
    "data/tirnoval-quick-win.json",
)


def _kit_for(lesson: str) -> Kit:
    """For a lesson of neither game, the main game's reader says what is wrong."""
    return TIRNOVAL if game_in(lesson) == "tirnoval" else VENABLES


def checked_title(text: str) -> str:
    """It raises unless the whole lesson is sound."""
    return _kit_for(text).parse_lesson(text).title


def tutorial_of(text: str, file_name: str, desk: Desk) -> Controller:
    kit = _kit_for(text)
    return kit.tutorial(replace(kit.parse_lesson(text), file=file_name), desk, Style())
