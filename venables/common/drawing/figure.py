"""Paints a scene with matplotlib, without pyplot."""

import math
import pathlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from venables.common import checks
from venables.common.drawing.scene import WHITE, Circle, Group, Polygon, Polyline, Rect, Scene, Shape, Text
from venables.common.drawing.svg import to_svg
from venables.common.files.saving import write_bytes

UNITS_PER_INCH = 100
_PRINT_DPI = 300
_ANCHOR_SHIFT = {"start": 0, "middle": 0.5, "end": 1}


class PrintableFigure(Figure):
    """It saves as a publisher wants it: with TrueType fonts, and in SVG with its scenes' description."""

    def savefig(self, fname: Any, **options: Any) -> None:
        scenes = (it.scene for ax in self.axes for it in ax.artists if isinstance(it, SceneArtist))
        description = " ".join(scene.description for scene in scenes)
        if description and (options.get("format") or pathlib.Path(str(fname)).suffix[1:]).lower() == "svg":
            options["metadata"] = {"Title": description, **(options.get("metadata") or {})}
        # PdfPages writes its fonts later, under the caller's own settings.
        with nullcontext() if isinstance(fname, PdfPages) else embedded_fonts():
            super().savefig(fname, **options)


class NotebookFigure(PrintableFigure):
    """A figure that shows exactly once in a notebook, whether or not pyplot has been used."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        image = BytesIO()
        self.savefig(image, format="png", dpi=1.25 * UNITS_PER_INCH)
        return image.getvalue(), {"width": round(self.get_figwidth() * UNITS_PER_INCH)}


def embedded_fonts() -> AbstractContextManager[None]:
    """Within it, PDF and PostScript get TrueType fonts, which can be searched, in place of Type 3."""
    return rc_context({"pdf.fonttype": 42, "ps.fonttype": 42})


def grid_figure(scenes: Sequence[Scene], columns: int) -> Figure:
    """An Axes for each scene, row by row and all at one scale."""
    width, height = max(scene.width for scene in scenes), max(scene.height for scene in scenes)
    rows = math.ceil(len(scenes) / columns)
    size = (columns * width / UNITS_PER_INCH, rows * height / UNITS_PER_INCH)
    figure = NotebookFigure(figsize=size, dpi=UNITS_PER_INCH, facecolor=WHITE)
    for index, scene in enumerate(scenes):
        row, column = divmod(index, columns)
        place = (column / columns, 1 - (row + 1) / rows, 1 / columns, 1 / rows)
        _paint(replace(scene, width=width, height=height), figure.add_axes(place))
    return figure


def to_figure(scene: Scene) -> Figure:
    return grid_figure([scene], 1)


def save_scene(scene: Scene, path: pathlib.Path) -> None:
    """Write a PNG, SVG or PDF file, as the name's ending says."""
    kind = checks.choice("picture format", path.suffix[1:], ("png", "svg", "pdf"))
    content = BytesIO()  # matplotlib would hide a full disk behind errors of its own
    if kind == "svg":
        content.write(to_svg(scene).encode())
    else:
        to_figure(scene).savefig(content, format=kind, dpi=_PRINT_DPI)
    write_bytes(path, content.getvalue())


def figure_or_axes(scene: Scene, ax: Axes | None) -> Figure | Axes:
    """A new figure of the scene; or the caller's axes, with the scene in them."""
    return to_figure(scene) if ax is None else _paint(scene, checks.instance("ax", ax, Axes))


def _paint(scene: Scene, ax: Axes) -> Axes:
    ax.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal")
    ax.set_axis_off()
    ax.add_artist(SceneArtist(scene))
    return ax


class SceneArtist(Artist):
    """Draws straight to the renderer, so that text and lines scale with the axes like everything else."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene

    def draw(self, renderer: RendererBase) -> None:

        @cache
        def width_of(text: str, font: FontProperties) -> float:
            """Measuring a label takes as long as drawing it, and a board repeats its labels."""
            return renderer.get_text_width_height_descent(text, font, ismath=False)[0]

        paper = Rect(0, 0, self.scene.width, self.scene.height, fill=WHITE)
        _draw((paper, *self.scene.shapes), Affine2D(self.get_transform().get_matrix()), renderer, width_of)


def _draw(
    shapes: Iterable[Shape],
    to_pixels: Affine2D,
    renderer: RendererBase,
    width_of: Callable[[str, FontProperties], float],
) -> None:
    points_per_unit = float(to_pixels.get_matrix()[0, 0] / renderer.points_to_pixels(1))
    for shape in shapes:
        if isinstance(shape, Group):
            local = Affine2D().scale(shape.scale).translate(shape.x, shape.y)
            _draw(shape.shapes, Affine2D((local + to_pixels).get_matrix()), renderer, width_of)
            continue
        context = renderer.new_gc()
        if isinstance(shape, Text):
            context.set_foreground(to_rgba(shape.color))
            context.set_alpha(shape.opacity)
            font = font_of(shape.size * points_per_unit, shape.bold)
            x, y = to_pixels.transform((shape.x, shape.baseline))
            if shift := _ANCHOR_SHIFT[shape.anchor]:
                x -= shift * width_of(shape.text, font)
            if renderer.flipy():
                y = renderer.get_canvas_width_height()[1] - y
            renderer.draw_text(context, x, y, shape.text, font, 0, ismath=False)
        else:
            context.set_foreground(to_rgba(shape.stroke or WHITE, shape.opacity))
            context.set_linewidth(shape.stroke_width * points_per_unit if shape.stroke else 0)
            context.set_joinstyle("round")
            context.set_capstyle("round")
            fill = to_rgba(shape.fill, shape.opacity) if shape.fill else None
            renderer.draw_path(context, _path(shape), to_pixels, fill)
        context.restore()


@lru_cache(maxsize=256)
def font_of(size: float, bold: bool) -> FontProperties:
    return FontProperties(family=["DejaVu Sans"], size=size, weight="bold" if bold else "normal")


def _path(shape: Rect | Circle | Polygon | Polyline) -> Path:
    match shape:
        case Rect(x, y, width, height, radius):
            style = BoxStyle.Round(pad=0, rounding_size=radius) if radius else BoxStyle.Square(pad=0)
            return style(x, y, width, height, 1)
        case Circle(x, y, radius):
            return Path.circle((x, y), radius)
        case Polygon(points):
            return Path([*points, points[0]], closed=True)
        case Polyline(points):
            return Path(points)
