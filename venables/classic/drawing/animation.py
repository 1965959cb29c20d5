"""`vn.save_gif`: a game as an animation."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from venables.classic.drawing.marks import move_marks
from venables.classic.drawing.style import checked_style
from venables.classic.drawing.table import Table
from venables.classic.engine.game import Game
from venables.common import checks
from venables.common.drawing.figure import to_figure
from venables.common.drawing.scene import Scene, Text
from venables.common.files.paths import PathLike, as_path
from venables.common.files.saving import replacing
from venables.errors import VenablesError

_MOVE_BY_MOVE = 300
_MAX_FRAMES = 2_000
_LAST_FRAME_SECONDS = 3


def save_gif(
    game: Game,
    path: PathLike,
    *,
    by: str | None = None,
    pace: float = 0.7,
    palette: str = "standard",
    letters: bool = True,
) -> None:
    """Write a game as an animated GIF.

    by: "move" or "turn" for a frame each. By default a game of over 300 moves goes by turn.
    pace: seconds a frame.
    """
    history, style = checks.instance("game", game, Game).history, checked_style(palette, letters)
    if (file := as_path(path)).suffix.lower() != ".gif":
        raise VenablesError(f"An animation's name must end in .gif, and {file} does not.")
    pace = checks.number("pace", pace, 0.02, 60)
    by_turn = (
        len(history) > _MOVE_BY_MOVE if by is None else checks.choice("by", by, ("move", "turn")) == "turn"
    )
    shown = [
        n for n, result in enumerate(history, start=1) if not by_turn or result.ends_turn or n == len(history)
    ]
    if len(shown) > _MAX_FRAMES:
        raise VenablesError(f"That would be {len(shown):,} frames, and the limit is {_MAX_FRAMES:,}.")

    def scene(number: int) -> Scene:
        table = Table(history[number - 1].after if number else game.start, game.rules, style, trails=True)
        if number:
            result = history[number - 1]
            table.on_board(move_marks(result, landed=True))
            table.below_icc(result.side, Text(110, 4, f"Move {number}: {result.move.words}", 14))
        return table.scene()

    durations = [1000 * seconds for seconds in [pace] * len(shown) + [max(pace, _LAST_FRAME_SECONDS)]]
    with replacing(file) as scratch:
        frames = _frames([scene(number) for number in (0, *shown)])
        next(frames).save(scratch, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)


def _frames(scenes: Sequence[Scene]) -> Iterator[Image.Image]:
    for scene in scenes:
        canvas = FigureCanvasAgg(to_figure(scene))
        canvas.draw()  # type: ignore[no-untyped-call]
        image = Image.fromarray(np.asarray(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
        yield image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
