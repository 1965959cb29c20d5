"""The pages that hold a widget: how each is opened, kept across a reload, and shared as a link."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from venables.classic.drawing.style import Style
from venables.classic.engine import game as classic_game
from venables.classic.engine.seats import two_people
from venables.classic.widgets import play as classic_play
from venables.classic.widgets import replay as classic_replay
from venables.classic.widgets.puzzles import PuzzleController
from venables.classic.widgets.sandbox import SandboxController
from venables.classic.widgets.tutorial import TutorialController
from venables.common import checks
from venables.common.files.paths import bundled
from venables.common.files.reading import parse_json, read_content, read_text
from venables.common.lessons.desk import Desk
from venables.common.runs import seeds
from venables.common.seats import against, set_seating
from venables.common.widgets.controller import Controller
from venables.common.widgets.controls import DEFAULT_PACE
from venables.common.widgets.seats import WithSeats
from venables.errors import VenablesError
from venables.site.tutorials import tutorial_of
from venables.tirnoval.engine import game as tirnoval_game
from venables.tirnoval.widgets import play as tirnoval_play
from venables.tirnoval.widgets import replay as tirnoval_replay
from venables.tirnoval.widgets import tutorial as tirnoval_tutorial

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
    shares = "this lesson"

    def open(self, desk: Desk) -> Controller:
        return tutorial_of(self.text, desk)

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
        return self._editor(classic_game.Game.new())

    def _editor(self, game: classic_game.Game) -> Controller:
        return SandboxController(game, seeds.resolve(None), Style())

    def state(self, controller: SandboxController) -> object:
        return classic_game.content_of(controller.game) if any(controller.position.pieces) else None

    def restore(self, controller: Any, state: Any) -> Controller:
        return self._editor(classic_game.game_from(state))

    def shared(self, controller: SandboxController) -> str:
        return _compact(classic_game.content_of(controller.game))

    def receive(self, controller: SandboxController, text: str) -> Controller:
        """Undo leads back to the position that was there."""
        game = classic_game.game_from(parse_json(text))
        controller.rules = game.rules
        controller.on_line(str(game.position))
        return controller


@dataclass(frozen=True)
class Kit:
    """What the pages for playing and replaying need of a game."""

    content_of: Callable[[Any], dict[str, Any]]
    game_from: Callable[[object], Any]
    new_match: Callable[[str], Controller]
    replay: Callable[[Any], Controller]
    example: str


@dataclass
class PlayPage(Page):
    kit: Kit
    shares = "this game"

    def open(self, desk: Desk) -> Controller:
        return self.kit.new_match(desk.progress.name)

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
        return self.kit.replay(read_content(bundled(self.kit.example), self.kit.game_from))

    def state(self, controller: Any) -> object:
        return {"game": self.kit.content_of(controller.whole_game), "step": controller.shown}

    def restore(self, controller: Any, state: Any) -> Controller:
        game, step = _game_and_steps(self.kit, state, "step")
        replay = self.kit.replay(game)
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


def _venables_match(name: str) -> Controller:
    seed = seeds.resolve(None)
    seating = against(TutorialController.first_opponent, name, two_people(), seed)
    return classic_play.PlayController(set_seating(classic_game.Game.new(seed=seed), seating), Style(), seed)


def _venables_review(game: classic_game.Game) -> Controller:
    replay = classic_replay.ReplayController(game, Style())
    replay.reviewing = True
    return replay


def _tirnoval_match(name: str) -> Controller:
    game = tirnoval_game.Game()
    seating = against(
        tirnoval_tutorial.TutorialController.first_opponent, name, tirnoval_play.people_at(game)
    )
    return tirnoval_play.PlayController(set_seating(game, seating), Style(), DEFAULT_PACE)


def _tirnoval_review(game: tirnoval_game.Game) -> Controller:
    replay = tirnoval_replay.ReplayController(game, Style(), DEFAULT_PACE)
    replay.reviewing = True
    return replay


def _built_in_lesson(name: str) -> Page:
    return PlainPage(lambda desk: tutorial_of(read_text(bundled(f"data/{name}.toml")), desk))


VENABLES = Kit(
    classic_game.content_of,
    classic_game.game_from,
    _venables_match,
    _venables_review,
    "tutorials/example-game.json",
)
TIRNOVAL = Kit(
    tirnoval_game.content_of,
    tirnoval_game.game_from,
    _tirnoval_match,
    _tirnoval_review,
    "data/tirnoval-quick-win.json",
)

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
