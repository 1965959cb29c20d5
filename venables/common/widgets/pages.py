"""What the home page needs of a game. It is apart from the `Description`, since it must run in a browser."""

from typing import Any, Protocol

from venables.common.game_kind import GameKind
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.widgets.by_link import LinkKind
from venables.common.widgets.controller import Controller
from venables.common.widgets.files import Files
from venables.common.widgets.match import MatchController
from venables.common.widgets.replay import Replay


class GamePages(GameKind[Any], Protocol):
    """`example` names a bundled record."""

    example: str
    by_link: LinkKind[Any]

    def parse_lesson(self, text: str) -> Lesson[Any]: ...

    def tutorial(self, lesson: Lesson[Any], desk: Desk, files: Files) -> Controller: ...

    def first_match(self, desk: Desk, files: Files) -> MatchController[Any]: ...

    def review(self, game: Any, desk: Desk, files: Files) -> Replay: ...
