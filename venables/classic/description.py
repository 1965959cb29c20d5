"""Venables, as the analysis, the commands and the tournament see it."""

from collections.abc import Mapping
from pathlib import Path

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.kernel import loader
from venables.classic.kernel.levels import MAX_MOVES
from venables.classic.kernel.levels import MAX_TURNS as USUAL_TURNS
from venables.classic.kind import ClassicKind
from venables.classic.simulation.series import ClassicSeries
from venables.classic.tournament import mistakes
from venables.classic.tournament.refereeing import CURES, MAX_TURNS, ClassicRefereedGame
from venables.common.description import Flag
from venables.common.drawing.look import Look
from venables.common.files.paths import PathLike
from venables.common.refereeing import Cure, Toolbox
from venables.common.runs.seeds import Stream
from venables.common.runs.series import Series


class ClassicDescription(ClassicKind):
    series: type[Series[Game]] = ClassicSeries
    module = mistakes.MODULE
    method = "vn.review(game)"
    mistakes, standstill = staticmethod(mistakes.mistakes), staticmethod(mistakes.standstill)
    ladder: tuple[str, ...] = ("random", "beginner", "greedy", "planner", "expert")
    toolbox = Toolbox(
        "venables",
        ("evaluate", "solve", "player", "best_turns", "shortest_capture", "rollouts"),
        ("review", "simulate"),
    )
    cures: Mapping[str, Cure] = CURES

    def limits(self) -> dict[str, int]:
        return {"max_turns": MAX_TURNS, "max_moves": 10**7}

    def prepare(self) -> None:
        loader.kernel()
        loader.games()  # for a player's rollouts

    def begin(self, game: Game, stream: Stream) -> ClassicRefereedGame:
        return ClassicRefereedGame(game, stream)

    def flags(self) -> dict[str, Flag]:
        return {
            "start": {"metavar": "LINE", "help": "Begin every game at this position."},
            "max_turns": {
                "type": int,
                "help": f"Cut a game off as unfinished. The default is {USUAL_TURNS}.",
            },
            "max_moves": {"type": int, "help": f"The same, by moves. The default is {MAX_MOVES}."},
        }

    def handout(self, lesson: Path | None, path: Path, *, palette: str, letters: bool) -> None:
        from venables.classic.lessons.handout import handout  # matplotlib, which other commands do without

        handout(lesson, path, palette=palette, letters=letters)

    def save_gif(self, game: Game, path: PathLike, look: Look, pace: float, by: str | None) -> None:
        from venables.classic.drawing.animation import save_gif

        save_gif(game, path, Style(look.palette, look.letters), pace, by)
