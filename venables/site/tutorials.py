"""A teacher's lesson, for whichever game it names."""

from venables.classic.drawing.style import Style
from venables.classic.lessons import lesson as classic_lesson
from venables.classic.widgets import tutorial as classic_tutorial
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import game_in
from venables.common.widgets.controller import Controller
from venables.common.widgets.controls import DEFAULT_PACE
from venables.tirnoval.lessons import lesson as tirnoval_lesson
from venables.tirnoval.widgets import tutorial as tirnoval_tutorial


def checked_title(text: str) -> str:
    """It raises unless the whole lesson is sound."""
    if game_in(text) == "tirnoval":
        return tirnoval_lesson.parse_lesson(text).title
    return classic_lesson.parse_lesson(text).title


def tutorial_of(text: str, desk: Desk) -> Controller:
    if game_in(text) == "tirnoval":
        lesson = tirnoval_lesson.parse_lesson(text)
        return tirnoval_tutorial.TutorialController(lesson, None, desk, Style(), DEFAULT_PACE)
    return classic_tutorial.TutorialController(classic_lesson.parse_lesson(text), desk, Style())
