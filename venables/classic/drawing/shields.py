"""The six shield patterns, each centered on the origin and 30 units wide."""

import math
from itertools import pairwise

from venables.common.drawing.scene import OUTLINE, WHITE, Point, Polygon, Shape, star_points

_FLANK = tuple(
    (15 - 20 * (1 - math.cos(angle)), -2 + 20.66 * math.sin(angle))
    for angle in (math.acos(0.25) * step / 6 for step in range(6))
)
_EDGE: tuple[Point, ...] = ((-15, -16), (15, -16), *_FLANK, (0, 18), *((-x, y) for x, y in reversed(_FLANK)))


def _within_shield(points: list[Point]) -> tuple[Point, ...]:
    """Cut a polygon to the shield's convex edge. An SVG clip path would need an id."""
    for (ax, ay), (bx, by) in pairwise((*_EDGE, _EDGE[0])):
        depths = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in points]
        kept = []
        for i, (x, y) in enumerate(points):
            if (depths[i - 1] < 0) != (depths[i] < 0):
                share = depths[i] / (depths[i] - depths[i - 1])
                kept.append((x + (points[i - 1][0] - x) * share, y + (points[i - 1][1] - y) * share))
            if depths[i] >= 0:
                kept.append((x, y))
        points = kept
    return tuple(points)


def _shield(field: str, tincture: str, *charges: list[Point]) -> tuple[Shape, ...]:
    return (
        Polygon(_EDGE, fill=field, stroke=WHITE, stroke_width=4),
        *(Polygon(_within_shield(charge), fill=tincture) for charge in charges),
        Polygon(_EDGE, stroke=OUTLINE, stroke_width=1.7),
    )


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


_TREE = _mirrored([(0, -14.5), (7, -6), (3.8, -6), (10, 1), (5.5, 1), (11, 7.5), (2.2, 7.5), (2.2, 14)])

SHIELDS: dict[str, tuple[Shape, ...]] = {
    "Black Tree": _shield(WHITE, OUTLINE, _TREE),
    "Red Stripe": _shield(WHITE, "#c8102e", [(-26, -16), (-3, -16), (31, 20), (8, 20)]),
    "Gold Star": _shield("#1d1f24", "#ffc933", list(star_points((0, -1.5), 5, 12.5, 5))),
    "White Cross": _shield("#1b2f7a", WHITE, _box(-3.5, -17, 3.5, 19), _box(-16, -7, 16, 0)),
    "Green Chevron": _shield("#ffe9a3", "#0b5d2e", _mirrored([(0, 1), (20, 21), (20, 7), (0, -13)])),
    "Purple Checks": _shield(WHITE, "#6a2c91", _box(-16, -17, 0, -1), _box(0, -1, 16, 19)),
}

# What stands for each team in a chart: a color for lines and bars, and a paler one for areas.
TEAM_COLORS = {
    "Black Tree": ("#667083", "#8b95a5"),
    "Red Stripe": ("#e5394f", "#f3b4bc"),
    "Gold Star": ("#d9a514", "#f5dc92"),
    "White Cross": ("#3b62d1", "#a9bcf0"),
    "Green Chevron": ("#2e8b57", "#a5d9ba"),
    "Purple Checks": ("#9558bd", "#d3b3e8"),
}
