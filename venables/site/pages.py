"""The pages that hold a widget: how each is opened, kept across a reload, and shared as a link."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from venables.classic.drawing.style import Style
from venables.classic.engine.board import SQUARES
from venables.classic.engine.game import Game, content_of, game_from
from venables.classic.engine.position import Position, turn_start
from venables.classic.engine.sides import BySide
from venables.classic.lessons.course import is_past_the_rules
from venables.classic.widgets.puzzles import PuzzleController
from venables.classic.widgets.sandbox import SandboxController
from venables.common import checks
from venables.common.files.formats import read_json
from venables.common.files.paths import bundled
from venables.common.files.reading import parse_json, read_text
from venables.common.lessons.desk import Desk
from venables.common.lessons.progress import Progress
from venables.common.plain_data import Json
from venables.common.runs import seeds
from venables.common.seats import Seated
from venables.common.widgets.attempt import Exercising, attempt_from
from venables.common.widgets.controller import Controller
from venables.common.widgets.files import Files
from venables.common.widgets.match import MatchController
from venables.common.widgets.ownership import identified
from venables.common.widgets.pages import GamePages
from venables.common.widgets.replay import Replay
from venables.errors import VenablesError
from venables.site import links
from venables.site.games import TIRNOVAL, VENABLES, tutorial_of
from venables.site.link_game import relation

# So many of a match's latest games outlast a reload, and so many earlier ones that were left unfinished.
_GAMES_KEPT, _UNFINISHED_KEPT = 3, 10
_NO_PIECES = "without its pieces"
# Ends the name of a page's twin.
TWIN = "-shared"

C = TypeVar("C", bound=Controller)
E = TypeVar("E", bound=Exercising)


class Visitor(NamedTuple):
    """Whose page it is, and how their files come and go."""

    desk: Desk
    files: Files


class SitePage(ABC, Generic[C]):
    """`state` is plain data that `restore` takes back, or None when there is nothing to keep."""

    # What its link holds, in words; nothing, if it has no link.
    shares = ""
    # Whether it holds the learner's own work, so that what comes by link opens on a page beside it.
    has_twin = False

    @abstractmethod
    def open(self, visitor: Visitor) -> C: ...

    def tab(self, name: str) -> str:
        """The page in the header under which this one lies."""
        return name.removesuffix(TWIN)

    def remark(self, controller: C) -> str:
        """What the site must say above the widget, if anything."""
        return ""

    def state(self, controller: C) -> Json:
        return None

    def restore(self, state: Json, visitor: Visitor) -> C:
        raise VenablesError("This page keeps nothing.")

    def shared(self, controller: C) -> str:
        raise VenablesError("This page has nothing to share.")

    def receive(self, controller: C, text: str, visitor: Visitor) -> C:
        """Show what a link holds."""
        raise VenablesError("This link holds something that its page cannot show.")


@dataclass
class PlainPage(SitePage[Controller]):
    make: Callable[[Visitor], Controller]

    def open(self, visitor: Visitor) -> Controller:
        return self.make(visitor)


class ExercisePage(SitePage[E]):
    """The place comes from the learner's progress. Only an exercise that is under way is kept here."""

    def state(self, controller: E) -> Json:
        attempt = controller.page.attempt()
        return attempt and attempt._asdict()

    def restore(self, state: Json, visitor: Visitor) -> E:
        attempt = attempt_from(state)
        controller = self.open(visitor)
        if isinstance(controller, PuzzleController):
            controller.return_to(attempt.task)
        controller.page.take_up(attempt)
        return controller


@dataclass
class BuiltInLessonPage(ExercisePage[Exercising]):
    file_name: str

    def open(self, visitor: Visitor) -> Exercising:
        return tutorial_of(read_text(bundled(f"data/{self.file_name}")), self.file_name, *visitor)


@dataclass
class LessonPage(ExercisePage[Exercising]):
    text: str
    file_name: str
    shares = "this lesson"

    def open(self, visitor: Visitor) -> Exercising:
        return tutorial_of(self.text, self.file_name, *visitor)

    def shared(self, controller: Exercising) -> str:
        return self.text


class PuzzlePage(ExercisePage[PuzzleController]):
    shares = "this puzzle"

    def open(self, visitor: Visitor) -> PuzzleController:
        return PuzzleController(None, "easy", visitor.desk, Style(), visitor.files)

    def shared(self, controller: PuzzleController) -> str:
        if controller.due_index is not None:
            raise VenablesError("A turn from your own game has no link. Share the game's replay instead.")
        return controller.key.step.item

    def receive(self, controller: PuzzleController, text: str, visitor: Visitor) -> PuzzleController:
        controller.open_puzzle(text)
        return controller


class SandboxPage(SitePage[SandboxController]):
    shares = "this position"
    has_twin = True

    def open(self, visitor: Visitor) -> SandboxController:
        return self._editor(Game.new(), visitor)

    def _editor(self, game: Game, visitor: Visitor) -> SandboxController:
        return SandboxController(game, seeds.resolve(None), Style(), visitor.files, visitor.desk)

    def state(self, controller: SandboxController) -> Json:
        """A record needs a piece, so a board without any is kept with one that is only a stand-in."""
        position = controller.position
        if any(position.pieces):
            return content_of(controller.game)
        with_piece = _with_pieces(position, BySide(SQUARES[:1], ()))
        return {_NO_PIECES: content_of(Game(with_piece, rules=controller.rules))}

    def restore(self, state: Json, visitor: Visitor) -> SandboxController:
        table = checks.instance("state", state, dict)
        if _NO_PIECES not in table:
            return self._editor(game_from(state), visitor)
        editor = self._editor(game_from(table[_NO_PIECES]), visitor)
        editor.begin_at(_with_pieces(editor.position, BySide((), ())))
        return editor

    def shared(self, controller: SandboxController) -> str:
        return links.compact(content_of(controller.game))

    def receive(self, controller: SandboxController, text: str, visitor: Visitor) -> SandboxController:
        return self._editor(game_from(parse_json(text)), visitor)


def _with_pieces(position: Position, pieces: BySide[tuple[str, ...]]) -> Position:
    return turn_start(position.board, pieces, position.cursors, position.to_move, position.turn)


@dataclass
class PlayPage(SitePage[MatchController[Seated]]):
    pages: GamePages[Seated]
    shares = "this game"
    has_twin = True

    def open(self, visitor: Visitor) -> MatchController[Seated]:
        return self.pages.first_match(*visitor)

    def state(self, controller: MatchController[Seated]) -> Json:
        kept = controller.games_to_keep(_GAMES_KEPT, _UNFINISHED_KEPT)
        return [{"game": self.pages.content_of(game), "steps_given": floor} for game, floor in kept]

    def restore(self, state: Json, visitor: Visitor) -> MatchController[Seated]:
        kept = [
            _game_and_steps(self.pages, part, "steps_given") for part in checks.instance("state", state, list)
        ]
        controller = self.open(visitor)
        if kept:
            controller.restore(kept)
        return controller

    def shared(self, controller: MatchController[Seated]) -> str:
        return links.compact(self.pages.content_of(controller.game))

    def receive(
        self, controller: MatchController[Seated], text: str, visitor: Visitor
    ) -> MatchController[Seated]:
        game = self.pages.game_from(parse_json(text))
        if not controller.seats.history.has_been_played():
            controller.restore([(identified(self.pages, game), 0)])
        elif (standing := relation(self.pages, game, controller.game)) == "older":
            raise VenablesError("It is older than the shared game that you have, so it has changed nothing.")
        elif standing != "same":
            controller.open_game(game, "the link")
        return controller


@dataclass
class ReplayPage(SitePage[Replay[Seated]]):
    pages: GamePages[Seated]
    shares = "this replay"

    @cached_property
    def _example(self) -> Seated:
        return read_json(bundled(self.pages.example), self.pages.game_from)

    def open(self, visitor: Visitor) -> Replay[Seated]:
        return self.pages.review(self._example.copy(), *visitor)

    def remark(self, controller: Replay[Seated]) -> str:
        if controller.whole_game.position != self._example.position:
            return ""
        return "This is an example game. Once you have played one, yours is reviewed here."

    def state(self, controller: Replay[Seated]) -> Json:
        return {"game": self.pages.content_of(controller.whole_game), "step": controller.playback.shown}

    def restore(self, state: Json, visitor: Visitor) -> Replay[Seated]:
        game, step = _game_and_steps(self.pages, state, "step")
        replay = self.pages.review(game, *visitor)
        replay.playback.seek(step)
        return replay

    def shared(self, controller: Replay[Seated]) -> str:
        return links.compact(self.state(controller))

    def receive(self, controller: Replay[Seated], text: str, visitor: Visitor) -> Replay[Seated]:
        return self.restore(parse_json(text), visitor)


def _game_and_steps(pages: GamePages[Seated], stored: object, key: str) -> tuple[Seated, int]:
    table = checks.options("A kept game", stored, ("game", key))
    return pages.game_from(table.get("game")), checks.integer(key, table.get(key), 0)


WIDGET_PAGES: dict[str, SitePage[Any]] = {
    "learn": BuiltInLessonPage("tutorial.toml"),
    "strategy": BuiltInLessonPage("strategy.toml"),
    "play": PlayPage(VENABLES),
    "puzzles": PuzzlePage(),
    "replay": ReplayPage(VENABLES),
    "sandbox": SandboxPage(),
    "tirnoval-learn": BuiltInLessonPage("tirnoval-tutorial.toml"),
    "tirnoval-play": PlayPage(TIRNOVAL),
    "tirnoval-replay": ReplayPage(TIRNOVAL),
}
WIDGET_PAGES |= {name + TWIN: page for name, page in WIDGET_PAGES.items() if page.has_twin}


def course_page(progress: Progress) -> str:
    """Where the learner goes on with the course."""
    return "strategy" if is_past_the_rules(progress) else "learn"


def page_of(kind: type[PlayPage | ReplayPage], pages: GamePages[Seated]) -> str:
    """The name of this game's page of this kind."""
    return next(name for name, page in WIDGET_PAGES.items() if isinstance(page, kind) and page.pages is pages)


def page_for(kind: type[PlayPage | ReplayPage], game: object) -> str:
    """The name of the page of this kind that shows such a game."""
    return page_of(kind, next(pages for pages in (VENABLES, TIRNOVAL) if isinstance(game, pages.game_type)))
