"""Tirnoval, the second game: a race to the center of a pentagon, after a 2007 draft by Aaron Pogue."""

from typing import TYPE_CHECKING

from venables._lazy import lazy_names
from venables.tirnoval.board import Board
from venables.tirnoval.game import Game
from venables.tirnoval.record import load
from venables.tirnoval.rules import Rules

if TYPE_CHECKING:
    from venables.tirnoval.pictures import diagram, illustration, printable_board
    from venables.tirnoval.players import player
    from venables.tirnoval.simulation import recreate, simulate
    from venables.tirnoval.widgets.play import play
    from venables.tirnoval.widgets.replay import replay
    from venables.tirnoval.widgets.tutorial import tutorial
else:
    __getattr__ = lazy_names(
        __name__,
        {
            **dict.fromkeys(["diagram", "illustration", "printable_board"], "pictures"),
            "player": "players",
            **dict.fromkeys(["recreate", "simulate"], "simulation"),
            **{name: f"widgets.{name}" for name in ("play", "replay", "tutorial")},
        },
    )

__all__ = [
    "Board",
    "Game",
    "Rules",
    "diagram",
    "illustration",
    "load",
    "play",
    "player",
    "printable_board",
    "recreate",
    "replay",
    "simulate",
    "tutorial",
]


def __dir__() -> list[str]:
    return __all__
