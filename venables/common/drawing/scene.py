"""The plain shapes that every picture is made of. The origin is the top left; y grows downward."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]

# Text and lines on the page itself. A widget swaps this color for its theme's.
INK = "#26282b"
# Outlines on top of other shapes, which stay dark in every theme.
OUTLINE = "#17181a"
WHITE = "#ffffff"
ARROW_YELLOW = "#ffee00"
# The size of text that prints at 10 pt.
SMALL_PRINT = 14
_HALF_CAPITAL_HEIGHT = 0.36


@dataclass(frozen=True, kw_only=True)
class Painted:
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 1
    opacity: float = 1


@dataclass(frozen=True)
class Rect(Painted):
    x: float
    y: float
    width: float
    height: float
    radius: float = 0


@dataclass(frozen=True)
class Circle(Painted):
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class Polygon(Painted):
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Polyline(Painted):
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Text:
    """One line of text; `y` is the middle of its capital letters."""

    x: float
    y: float
    text: str
    size: float = 13
    color: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    opacity: float = 1

    @property
    def baseline(self) -> float:
        return self.y + _HALF_CAPITAL_HEIGHT * self.size


@dataclass(frozen=True)
class Group:
    """Shapes that are scaled and then shifted together. `role` says what they depict.

    Only the SVG painter uses `attributes`: they are how a widget makes a group clickable.
    """

    shapes: tuple[Shape, ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    role: str = ""
    attributes: Mapping[str, str] = field(default_factory=dict)


class Reused(Group):
    """A group that comes from a cache, so that a painter may keep its work on it. It equals only itself."""

    __eq__, __hash__ = object.__eq__, object.__hash__


Shape = Rect | Circle | Polygon | Polyline | Text | Group


@dataclass(frozen=True)
class Scene:
    """`parts` are the same picture in pieces, which a widget arranges by their `role` to suit its width."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
    description: str = ""
    role: str = ""
    parts: tuple[Scene, ...] = ()

    def placed(self, x: float, y: float, scale: float = 1) -> Group:
        return Group(self.shapes, x, y, scale)


def box_around(middle: Point, side: float) -> tuple[float, float, float, float]:
    """A square, as the first four arguments of `Rect`."""
    return middle[0] - side / 2, middle[1] - side / 2, side, side


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arrow_points(tail: Point, tip: Point, shaft: float, head: float, head_length: float) -> tuple[Point, ...]:
    """The outline of a block arrow; `shaft` and `head` are widths."""
    length = math.dist(tail, tip)
    dx, dy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    neck = length - head_length
    half = [(0, shaft / 2), (neck, shaft / 2), (neck, head / 2)]
    outline = [*half, (length, 0), *((along, -across) for along, across in reversed(half))]
    return tuple((tail[0] + a * dx - b * dy, tail[1] + a * dy + b * dx) for a, b in outline)


def star_points(center: Point, spikes: int, outer: float, inner: float) -> tuple[Point, ...]:
    points = []
    for index, radius in enumerate([outer, inner] * spikes):
        angle = math.pi * index / spikes
        points.append((center[0] + radius * math.sin(angle), center[1] - radius * math.cos(angle)))
    return tuple(points)


def haloed_line(points: tuple[Point, ...], color: str, width: float) -> tuple[Polyline, Polyline]:
    """A line with a white edge, so that it shows on any color."""
    return Polyline(points, stroke=WHITE, stroke_width=width + 2.5), Polyline(
        points, stroke=color, stroke_width=width
    )


def arrow(tail: Point, tip: Point, fill: str = ARROW_YELLOW, edge: str = OUTLINE) -> Group:
    outline = arrow_points(tail, tip, shaft=7.5, head=19, head_length=13)
    return Group((Polygon(outline, fill=fill, stroke=edge, stroke_width=1.8),), role="arrow")
