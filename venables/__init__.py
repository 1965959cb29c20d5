"""Learn, draw and study the strategy game Venables in Jupyter."""

from typing import TYPE_CHECKING

from venables._lazy import lazy_names
from venables.engine.game import Game
from venables.engine.icc import Move
from venables.engine.position import Position
from venables.engine.record import load
from venables.engine.result import MoveResult, Outcome
from venables.engine.rules import Rules
from venables.engine.search import best_turns, shortest_capture
from venables.errors import IllegalMoveError, NotationError, PlayerError, VenablesError

if TYPE_CHECKING:
    from venables import analysis, tirnoval
    from venables.analysis.shares import rates
    from venables.drawing.animation import save_gif
    from venables.drawing.diagram import diagram
    from venables.lessons.handout import handout
    from venables.lessons.illustrations import illustration
    from venables.lessons.progress import read_progress
    from venables.lessons.scenarios import scenario
    from venables.players.lookup import player
    from venables.simulation.games import simulate
    from venables.simulation.reading import read_results
    from venables.simulation.rebuild import recreate, turns
    from venables.simulation.runner import partial_results
    from venables.widgets.explorer import explorer
    from venables.widgets.play import play
    from venables.widgets.puzzles import puzzles
    from venables.widgets.replay import replay
    from venables.widgets.sandbox import sandbox
    from venables.widgets.tutorial import tutorial

__version__ = "0.1.0"

__all__ = [
    "Game",
    "IllegalMoveError",
    "Move",
    "MoveResult",
    "NotationError",
    "Outcome",
    "PlayerError",
    "Position",
    "Rules",
    "VenablesError",
    "analysis",
    "best_turns",
    "diagram",
    "explorer",
    "handout",
    "illustration",
    "load",
    "partial_results",
    "play",
    "player",
    "puzzles",
    "rates",
    "read_progress",
    "read_results",
    "recreate",
    "replay",
    "sandbox",
    "save_gif",
    "scenario",
    "shortest_capture",
    "simulate",
    "tirnoval",
    "turns",
    "tutorial",
]

# These bring in matplotlib, pandas or ipywidgets, so each is imported on first use.
_LAZY = {
    "analysis": "analysis",
    "diagram": "drawing.diagram",
    "explorer": "widgets.explorer",
    "handout": "lessons.handout",
    "illustration": "lessons.illustrations",
    "partial_results": "simulation.runner",
    "play": "widgets.play",
    "player": "players.lookup",
    "puzzles": "widgets.puzzles",
    "rates": "analysis.shares",
    "read_progress": "lessons.progress",
    "read_results": "simulation.reading",
    "recreate": "simulation.rebuild",
    "replay": "widgets.replay",
    "sandbox": "widgets.sandbox",
    "save_gif": "drawing.animation",
    "scenario": "lessons.scenarios",
    "simulate": "simulation.games",
    "tirnoval": "tirnoval",
    "turns": "simulation.rebuild",
    "tutorial": "widgets.tutorial",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _LAZY)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
