"""The pages that hold a widget: how each is opened, kept across a reload, and shared as a link."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, content_of, game_from
from venables.classic.widgets.puzzles import PuzzleController
from venables.classic.widgets.sandbox import SandboxController
from venables.common import checks
from venables.common.files.formats import read_json
from venables.common.files.paths import bundled
from venables.common.files.reading import parse_json, read_text
from venables.common.lessons.desk import Desk
from venables.common.runs import seeds
from venables.common.widgets.controller import Controller
from venables.common.widgets.seats import WithSeats
from venables.errors import VenablesError
from venables.site.kits import TIRNOVAL, VENABLES, Kit, tutorial_of

# So many games of a match outlast a reload, for Undo to return to.
_GAMES_KEPT = 3


class Page(ABC):
    """`state` is plain data that `restore` takes back. A lesson resumes by the progress instead."""

    # What its link holds, in words; nothing, if it has no link.
    shares = ""

    @abstractmethod
    def open(self, desk: Desk) -> Controller: ...

    def state(self, controller: Any) -> object:
        return None

    def restore(self, controller: Any, state: Any) -> Controller:
        raise VenablesError("This page keeps nothing.")

    def shared(self, controller: Any) -> str:
        raise VenablesError("This page has nothing to share.")

    def receive(self, controller: Any, text: str) -> Controller:
        """Show what a link holds."""
        raise VenablesError("This link holds something that its page cannot show.")


@dataclass
class PlainPage(Page):
    make: Callable[[Desk], Controller]

    def open(self, desk: Desk) -> Controller:
        return self.make(desk)


@dataclass
class LessonPage(Page):
    text: str
    file_name: str
    shares = "this lesson"

    def open(self, desk: Desk) -> Controller:
        return tutorial_of(self.text, self.file_name, desk)

    def shared(self, controller: Any) -> str:
        return self.text


class PuzzlePage(Page):
    shares = "this puzzle"

    def open(self, desk: Desk) -> Controller:
        return PuzzleController(None, "easy", desk, Style())

    def shared(self, controller: PuzzleController) -> str:
        return controller.page.label

    def receive(self, controller: PuzzleController, text: str) -> Controller:
        controller.open_puzzle(text)
        return controller


class SandboxPage(Page):
    shares = "this position"

    def open(self, desk: Desk) -> Controller:
        return self._editor(Game.new())

    def _editor(self, game: Game) -> Controller:
        return SandboxController(game, seeds.resolve(None), Style())

    def state(self, controller: SandboxController) -> object:
        return content_of(controller.game) if any(controller.position.pieces) else None

    def restore(self, controller: Any, state: Any) -> Controller:
        return self._editor(game_from(state))

    def shared(self, controller: SandboxController) -> str:
        return _compact(content_of(controller.game))

    def receive(self, controller: SandboxController, text: str) -> Controller:
        """Undo leads back to the position that was there."""
        game = game_from(parse_json(text))
        controller.rules = game.rules
        controller.on_line(str(game.position))
        return controller


@dataclass
class PlayPage(Page):
    kit: Kit
    shares = "this game"

    def open(self, desk: Desk) -> Controller:
        return self.kit.first_match(desk.progress.name, Style())

    def state(self, controller: Any) -> object:
        sittings = controller.sittings()[-_GAMES_KEPT:]
        return [{"game": self.kit.content_of(game), "steps_given": floor} for game, floor in sittings]

    def restore(self, controller: WithSeats[Any], state: Any) -> Controller:
        sittings = [
            _game_and_steps(self.kit, part, "steps_given") for part in checks.instance("state", state, list)
        ]
        controller.restore(sittings or controller.sittings())
        return controller

    def shared(self, controller: Any) -> str:
        return _compact(self.kit.content_of(controller.game))

    def receive(self, controller: WithSeats[Any], text: str) -> Controller:
        game = self.kit.game_from(parse_json(text))
        if self.kit.content_of(game) != self.kit.content_of(controller.game):
            controller.take_up(game, "the link")
        return controller


@dataclass
class ReplayPage(Page):
    kit: Kit
    shares = "this replay"

    def open(self, desk: Desk) -> Controller:
        return self.kit.review(read_json(bundled(self.kit.example), self.kit.game_from))

    def state(self, controller: Any) -> object:
        return {"game": self.kit.content_of(controller.whole_game), "step": controller.shown}

    def restore(self, controller: Any, state: Any) -> Controller:
        game, step = _game_and_steps(self.kit, state, "step")
        replay = self.kit.review(game)
        replay.handle("seek", str(step))
        return replay

    def shared(self, controller: Any) -> str:
        return _compact(self.state(controller))

    def receive(self, controller: Any, text: str) -> Controller:
        return self.restore(controller, parse_json(text))


def _game_and_steps(kit: Kit, stored: object, key: str) -> tuple[Any, int]:
    table = checks.options("A kept game", stored, ("game", key))
    return kit.game_from(table.get("game")), checks.integer(key, table.get(key), 0)


def _compact(content: object) -> str:
    return json.dumps(content, separators=(",", ":"), ensure_ascii=False)


def _built_in_lesson(name: str) -> Page:
    return PlainPage(lambda desk: tutorial_of(read_text(bundled(f"data/{name}.toml")), f"{name}.toml", desk))


WIDGET_PAGES: dict[str, Page] = {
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
