"""A game as an animation."""

from venables.classic.drawing.style import Style
from venables.classic.drawing.table import seated_table
from venables.classic.engine.game import Game, turn_ends
from venables.common import checks
from venables.common.drawing.gif import frame_steps, write_gif
from venables.common.drawing.scene import Scene, Text
from venables.common.files.paths import PathLike
from venables.common.seats import seating_of

_MOST_MOVES_SHOWN_SINGLY = 300


def save_gif(game: Game, path: PathLike, style: Style, pace: float, by: str | None = None) -> None:
    history, seating = checks.instance("game", game, Game).history, seating_of(game)
    if by is None:
        by = "turn" if len(history) > _MOST_MOVES_SHOWN_SINGLY else "move"

    def scene(number: int) -> Scene:
        last = history[number - 1] if number else None
        then = seating and seating.during(max(number - 1, 0))
        table = seated_table(last.after if last else game.start, game.rules, style, then, last)
        if last:
            table.below_icc(last.side, Text(110, 4, f"Move {number}: {last.move.words}", 14))
        return table.scene()

    write_gif(path, scene, frame_steps(by, turn_ends(game)), pace)
