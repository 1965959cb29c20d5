"""What the `venables` command needs of Tirnoval."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from venables.tirnoval.engine.game import Game, load
from venables.tirnoval.engine.record import FORMAT
from venables.tirnoval.simulation.series import MAX_ROUNDS


class TirnovalCommands:
    record_format = FORMAT.name

    def flags(self) -> dict[str, dict[str, Any]]:
        return {
            "colors": {
                "nargs": "+",
                "help": "One for each player. By default they sit clockwise from green.",
            },
            "board": {"metavar": "FILE", "help": "A layout of your own."},
            "max_rounds": {
                "type": int,
                "help": f"Cut a game off as unfinished. The default is {MAX_ROUNDS}.",
            },
        }

    def load(self, path: Path) -> Game:
        return load(path)

    def transcript(self, game: Game) -> Iterator[str]:
        for number, turn in enumerate(game.history, start=1):
            yield f"{number:4}. {turn}"
        yield str(game.outcome or "Unfinished.")

    def handout(self, lesson: Path | None, path: Path, *, palette: str, letters: bool) -> None:
        from venables.tirnoval.lessons.handout import handout  # matplotlib, which other commands do without

        handout(lesson, path, palette=palette, letters=letters)
