"""What the `venables` command needs of Venables."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from venables.classic.engine.game import FORMAT, Game, load, split_turns, turn_ends
from venables.classic.kernel.levels import MAX_MOVES, MAX_TURNS
from venables.common.options import differences
from venables.common.seats import seating_of


class ClassicCommands:
    record_format = FORMAT.name

    def flags(self) -> dict[str, dict[str, Any]]:
        return {
            "start": {"metavar": "LINE", "help": "Begin every game at this position."},
            "max_turns": {"type": int, "help": f"Cut a game off as unfinished. The default is {MAX_TURNS}."},
            "max_moves": {"type": int, "help": f"The same, by moves. The default is {MAX_MOVES}."},
        }

    def load(self, path: Path) -> Game:
        return load(path)

    def transcript(self, game: Game) -> Iterator[str]:
        seating = seating_of(game)
        yield f"Start: {game.start}"
        if rules := differences(game.rules):
            yield rules
        ends = turn_ends(game)
        for number, turn in enumerate(split_turns(game.history), start=1):
            sacrificed = [square for result in turn for square in result.sacrificed]
            removed = {"captures": turn[-1].captured, "sacrifices": sacrificed}
            deeds = "".join(f", {verb} {' '.join(squares)}" for verb, squares in removed.items() if squares)
            first, second = map(len, turn[-1].after.pieces)
            moves = " ".join(result.move for result in turn)
            mover = f"{turn[0].side:6}"
            if seating:
                mover += f" {seating.title_for(turn[0].side, range(ends[number - 1], ends[number]))}:"
            yield f"{number:4}. {mover} {moves}{deeds} ({first} v {second})"
        yield str(game.outcome or f"Unfinished: the {game.position.to_move} side is to move.")

    def handout(self, lesson: Path | None, path: Path, *, palette: str, letters: bool) -> None:
        from venables.classic.lessons.handout import handout  # matplotlib, which other commands do without

        handout(lesson, path, palette=palette, letters=letters)
