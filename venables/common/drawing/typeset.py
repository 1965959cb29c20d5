"""Wrapped text, and scenes stacked into a column."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from matplotlib.textpath import TextToPath

from venables.common.drawing.figure import font_of
from venables.common.drawing.scene import INK, Scene, Text

_LEADING = 1.42
_metrics = TextToPath()


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    """A character's width at size 1. The bars make spaces and side bearings count."""
    font = font_of(100, bold)
    with_it, without = (
        _metrics.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{character}|", "||")
    )
    return (with_it - without) / 100


def _wrap(text: str, room: float, bold: bool) -> Iterator[str]:
    line, used = "", 0.0
    for character in " ".join(text.split()):
        line += character
        used += _advance(character, bold)
        if used > room and len(line) > 1:
            cut = line.rfind(" ") + 1 or len(line) - 1
            yield line[:cut].rstrip()
            line = line[cut:]
            used = sum(_advance(kept, bold) for kept in line)
    if line:
        yield line


def text_lines(
    text: str, width: float, size: float = 14, *, bold: bool = False, leading: float = _LEADING
) -> list[Scene]:
    """A paragraph as one scene a line, so that it can break across pages."""
    height = size * leading
    return [
        Scene(width, height, (Text(0, height / 2, line, size, INK, "start", bold),), line)
        for line in _wrap(text, width / size, bold)
    ]


def gap(height: float) -> Scene:
    return Scene(0, height, ())


def scaled(scene: Scene, factor: float) -> Scene:
    return Scene(
        scene.width * factor, scene.height * factor, (scene.placed(0, 0, factor),), scene.description
    )


def column(scenes: Sequence[Scene]) -> Scene:
    """The scenes one below another, centered."""
    width = max(scene.width for scene in scenes)
    placed, y = [], 0.0
    for scene in scenes:
        placed.append(scene.placed((width - scene.width) / 2, y))
        y += scene.height
    description = " ".join(scene.description for scene in scenes if scene.description)
    return Scene(width, y, tuple(placed), description)


def captioned(scene: Scene, title: str, caption: str) -> Scene:
    room = scene.width - 28
    return column([scene, *text_lines(title, room, 15, bold=True), *text_lines(caption, room, 13), gap(10)])
