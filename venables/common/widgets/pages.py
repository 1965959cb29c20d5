"""What the home page needs of a game. It is apart from the `Description`, since it must run in a browser."""

from typing import Protocol

from venables.common.game_kind import GameKind
from venables.common.lessons.desk import Desk
from venables.common.lessons.outline import Outline
from venables.common.options import RuleSet
from venables.common.seats import G
from venables.common.widgets.attempt import Exercising
from venables.common.widgets.by_link import LinkBoard
from venables.common.widgets.files import Files
from venables.common.widgets.match import MatchController
from venables.common.widgets.replay import Replay


class GamePages(GameKind[G], Protocol[G]):
    """`example` names a bundled record."""

    example: str

    def outline_of(self, lesson: str) -> Outline:
        """From a lesson file's text. It raises unless the whole lesson is sound."""

    def tutorial(self, lesson: str, file_name: str, desk: Desk, files: Files) -> Exercising: ...

    def first_match(self, desk: Desk, files: Files) -> MatchController[G]: ...

    def review(self, game: G, desk: Desk, files: Files) -> Replay[G]: ...

    def first_by_link(self, rules: RuleSet) -> G:
        """A fresh game between two people, with as many of these rules as play by link allows."""

    def rematch(self, finished: G) -> G:
        """The next game, with the sides swapped. Both players' browsers deal the same one."""

    def check_for_link(self, game: G) -> None:
        """Raises if the game could not be played a whole turn at a time."""

    def ending(self, finished: G) -> str:
        """How it ended, with the winner's name."""

    def link_board(self) -> LinkBoard[G]: ...
