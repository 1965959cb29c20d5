"""What the home page needs of a game. It is apart from the `Description`, since it must run in a browser."""

from typing import Any, Protocol

from venables.common.lessons.lesson import Lesson
from venables.common.lessons.store import ProgressStore
from venables.common.widgets.by_link import LinkKind
from venables.common.widgets.controller import Controller
from venables.common.widgets.files import Files
from venables.common.widgets.match import MatchController
from venables.common.widgets.replay import Replay


class GamePages(Protocol):
    """`name` is the one that a lesson file gives its game, and `example` that of a bundled record."""

    name: str
    example: str
    game_type: type[Any]
    by_link: LinkKind[Any]

    def content_of(self, game: Any) -> dict[str, Any]:
        """A game's record, as plain data."""

    def game_from(self, content: object) -> Any: ...

    def parse_lesson(self, text: str) -> Lesson[Any]: ...

    def tutorial(self, lesson: Lesson[Any], store: ProgressStore, files: Files) -> Controller: ...

    def first_match(self, store: ProgressStore, files: Files) -> MatchController[Any]: ...

    def review(self, game: Any, store: ProgressStore, files: Files) -> Replay: ...
