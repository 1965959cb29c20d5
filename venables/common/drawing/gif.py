"""Scenes as an animated GIF."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from venables.common import checks
from venables.common.drawing.figure import to_figure
from venables.common.drawing.scene import Scene
from venables.common.files.paths import PathLike, as_path
from venables.common.files.saving import replacing
from venables.errors import VenablesError

_MAX_FRAMES = 2_000
_LAST_FRAME_SECONDS = 3


def frame_steps(by: object, turn_ends: list[int]) -> Sequence[int]:
    """The steps that get a frame, from the start, which is step 0."""
    return turn_ends if checks.choice("by", by, ("move", "turn")) == "turn" else range(turn_ends[-1] + 1)


def write_gif(path: PathLike, scene_after: Callable[[int], Scene], steps: Sequence[int], pace: float) -> None:
    if (file := as_path(path)).suffix.lower() != ".gif":
        raise VenablesError(f"An animation's name must end in .gif, and {file} does not.")
    pace = checks.number("pace", pace, 0.02, 60)
    if (after_start := len(steps) - 1) > _MAX_FRAMES:
        raise VenablesError(f"That would be {after_start:,} frames, and the limit is {_MAX_FRAMES:,}.")
    durations = [1000 * seconds for seconds in [pace] * after_start + [max(pace, _LAST_FRAME_SECONDS)]]
    with replacing(file) as scratch:
        frames = (_frame(scene_after(step)) for step in steps)
        next(frames).save(scratch, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)


def _frame(scene: Scene) -> Image.Image:
    canvas = FigureCanvasAgg(to_figure(scene))
    canvas.draw()  # type: ignore[no-untyped-call]
    image = Image.fromarray(np.asarray(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
    return image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
