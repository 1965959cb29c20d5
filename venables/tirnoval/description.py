"""Tirnoval, as the analysis, the commands and the tournament see it."""

from collections.abc import Mapping
from pathlib import Path

from venables.common.description import Flag
from venables.common.drawing.look import Look
from venables.common.files.paths import PathLike
from venables.common.refereeing import Cure, Toolbox
from venables.common.runs.seeds import Stream
from venables.common.runs.series import Series
from venables.tirnoval.engine.game import Game
from venables.tirnoval.kind import TirnovalKind
from venables.tirnoval.simulation.series import MAX_ROUNDS as USUAL_ROUNDS
from venables.tirnoval.simulation.series import TirnovalSeries
from venables.tirnoval.tournament import mistakes
from venables.tirnoval.tournament.refereeing import CURES, MAX_ROUNDS, TirnovalRefereedGame


class TirnovalDescription(TirnovalKind):
    series: type[Series[Game]] = TirnovalSeries
    module = mistakes.MODULE
    method = "vn.tirnoval.review(game)"
    mistakes, standstill = staticmethod(mistakes.mistakes), staticmethod(mistakes.standstill)
    ladder: tuple[str, ...] = ("random", "rush", "builder", "planner")
    toolbox = Toolbox("venables.tirnoval", ("player",), ("simulate",))
    cures: Mapping[str, Cure] = CURES

    def limits(self) -> dict[str, int]:
        return {"max_rounds": MAX_ROUNDS}

    def prepare(self) -> None:
        """Nothing is compiled."""

    def begin(self, game: Game, stream: Stream) -> TirnovalRefereedGame:
        """The game carries its own streams."""
        return TirnovalRefereedGame(game)

    def flags(self) -> dict[str, Flag]:
        return {
            "colors": {
                "nargs": "+",
                "help": "One for each player. By default they sit clockwise from green.",
            },
            "board": {"metavar": "FILE", "help": "A layout of your own."},
            "max_rounds": {
                "type": int,
                "help": f"Cut a game off as unfinished. The default is {USUAL_ROUNDS}.",
            },
        }

    def handout(self, lesson: Path | None, path: Path, *, palette: str, letters: bool) -> None:
        from venables.tirnoval.lessons.handout import handout  # matplotlib, which other commands do without

        handout(lesson, path, palette=palette, letters=letters)

    def save_gif(self, game: Game, path: PathLike, look: Look, pace: float, by: str | None) -> None:
        from venables.tirnoval.drawing.animation import save_gif

        save_gif(game, path, look, pace, by)
