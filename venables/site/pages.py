"""The pages that hold a widget: how each is opened, kept across a reload, and shared as a link."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, content_of, game_from
from venables.classic.widgets.puzzles import PuzzleController
from venables.classic.widgets.sandbox import SandboxController
from venables.common import checks
from venables.common.files.formats import read_json
from venables.common.files.paths import bundled
from venables.common.files.reading import parse_json, read_text
from venables.common.lessons.store import ProgressStore
from venables.common.runs import seeds
from venables.common.widgets.controller import Controller
from venables.common.widgets.files import Files
from venables.common.widgets.match import MatchController
from venables.common.widgets.pages import GamePages
from venables.errors import VenablesError
from venables.site.games import TIRNOVAL, VENABLES, tutorial_of

# So many games of a match outlast a reload, for Undo to return to.
_GAMES_KEPT = 3


class Visitor(NamedTuple):
    """Whose page it is, and how their files come and go."""

    store: ProgressStore
    files: Files


class SitePage(ABC):
    """`state` is plain data that `restore` takes back. A lesson resumes by the progress instead."""

    # What its link holds, in words; nothing, if it has no link.
    shares = ""

    @abstractmethod
    def open(self, visitor: Visitor) -> Controller: ...

    def state(self, controller: Any) -> object:
        return None

    def restore(self, controller: Any, state: Any, visitor: Visitor) -> Controller:
        raise VenablesError("This page keeps nothing.")

    def shared(self, controller: Any) -> str:
        raise VenablesError("This page has nothing to share.")

    def receive(self, controller: Any, text: str, visitor: Visitor) -> Controller:
        """Show what a link holds."""
        raise VenablesError("This link holds something that its page cannot show.")


@dataclass
class PlainPage(SitePage):
    make: Callable[[Visitor], Controller]

    def open(self, visitor: Visitor) -> Controller:
        return self.make(visitor)


@dataclass
class LessonPage(SitePage):
    text: str
    file_name: str
    shares = "this lesson"

    def open(self, visitor: Visitor) -> Controller:
        return tutorial_of(self.text, self.file_name, *visitor)

    def shared(self, controller: Any) -> str:
        return self.text


class PuzzlePage(SitePage):
    shares = "this puzzle"

    def open(self, visitor: Visitor) -> Controller:
        return PuzzleController(None, "easy", visitor.store, Style(), visitor.files)

    def shared(self, controller: PuzzleController) -> str:
        if controller.due_index is not None:
            raise VenablesError("A turn from your own game has no link. Share the game's replay instead.")
        return controller.key.step.item

    def receive(self, controller: PuzzleController, text: str, visitor: Visitor) -> Controller:
        controller.open_puzzle(text)
        return controller


class SandboxPage(SitePage):
    shares = "this position"

    def open(self, visitor: Visitor) -> Controller:
        return self._editor(Game.new(), visitor)

    def _editor(self, game: Game, visitor: Visitor) -> Controller:
        return SandboxController(game, seeds.resolve(None), Style(), visitor.files, visitor.store)

    def state(self, controller: SandboxController) -> object:
        return content_of(controller.game) if any(controller.position.pieces) else None

    def restore(self, controller: Any, state: Any, visitor: Visitor) -> Controller:
        return self._editor(game_from(state), visitor)

    def shared(self, controller: SandboxController) -> str:
        return _compact(content_of(controller.game))

    def receive(self, controller: SandboxController, text: str, visitor: Visitor) -> Controller:
        """Undo leads back to the position that was there."""
        game = game_from(parse_json(text))
        controller.rules = game.rules
        controller.read_line(str(game.position))
        return controller


@dataclass
class PlayPage(SitePage):
    pages: GamePages
    shares = "this game"

    def open(self, visitor: Visitor) -> Controller:
        return self.pages.first_match(*visitor)

    def state(self, controller: Any) -> object:
        kept = controller.games_to_keep()[-_GAMES_KEPT:]
        return [{"game": self.pages.content_of(game), "steps_given": floor} for game, floor in kept]

    def restore(self, controller: MatchController[Any], state: Any, visitor: Visitor) -> Controller:
        kept = [
            _game_and_steps(self.pages, part, "steps_given") for part in checks.instance("state", state, list)
        ]
        if kept:
            controller.restore(kept)
        return controller

    def shared(self, controller: Any) -> str:
        return _compact(self.pages.content_of(controller.game))

    def receive(self, controller: MatchController[Any], text: str, visitor: Visitor) -> Controller:
        game = self.pages.game_from(parse_json(text))
        if self.pages.content_of(game) != self.pages.content_of(controller.game):
            controller.open_game(game, "the link")
        return controller


@dataclass
class ReplayPage(SitePage):
    pages: GamePages
    shares = "this replay"

    def open(self, visitor: Visitor) -> Controller:
        return self.pages.review(read_json(bundled(self.pages.example), self.pages.game_from), *visitor)

    def state(self, controller: Any) -> object:
        return {"game": self.pages.content_of(controller.whole_game), "step": controller.playback.shown}

    def restore(self, controller: Any, state: Any, visitor: Visitor) -> Controller:
        game, step = _game_and_steps(self.pages, state, "step")
        replay = self.pages.review(game, *visitor)
        replay.playback.seek(step)
        return replay

    def shared(self, controller: Any) -> str:
        return _compact(self.state(controller))

    def receive(self, controller: Any, text: str, visitor: Visitor) -> Controller:
        return self.restore(controller, parse_json(text), visitor)


def _game_and_steps(pages: GamePages, stored: object, key: str) -> tuple[Any, int]:
    table = checks.options("A kept game", stored, ("game", key))
    return pages.game_from(table.get("game")), checks.integer(key, table.get(key), 0)


def _compact(content: object) -> str:
    return json.dumps(content, separators=(",", ":"), ensure_ascii=False)


def _built_in_lesson(name: str) -> SitePage:
    return PlainPage(
        lambda visitor: tutorial_of(read_text(bundled(f"data/{name}.toml")), f"{name}.toml", *visitor)
    )


WIDGET_PAGES: dict[str, SitePage] = {
    "learn": _built_in_lesson("tutorial"),
    "strategy": _built_in_lesson("strategy"),
    "play": PlayPage(VENABLES),
    "puzzles": PuzzlePage(),
    "replay": ReplayPage(VENABLES),
    "sandbox": SandboxPage(),
    "tirnoval-learn": _built_in_lesson("tirnoval-tutorial"),
    "tirnoval-play": PlayPage(TIRNOVAL),
    "tirnoval-replay": ReplayPage(TIRNOVAL),
}


def page_of(kind: type[PlayPage | ReplayPage], pages: GamePages) -> str:
    """The name of this game's page of this kind."""
    return next(name for name, page in WIDGET_PAGES.items() if isinstance(page, kind) and page.pages is pages)


def page_for(kind: type[PlayPage | ReplayPage], game: object) -> str:
    """The name of the page of this kind that shows such a game."""
    return page_of(kind, next(pages for pages in (VENABLES, TIRNOVAL) if isinstance(game, pages.game_type)))
