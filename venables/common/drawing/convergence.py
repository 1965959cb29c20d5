"""A chart of rates that settle as games add up."""

import math
from collections.abc import Mapping, Sequence

from venables.common.drawing.scene import Point, Polygon, Polyline, Scene, Shape, Text

_WIDTH, _HEIGHT = 550, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 440, 10, 250
_COLORS = ("#2b8fd6", "#e69f00", "#00a878", "#cc79a7")
_LABEL_HEIGHT = 18

# After so many games: the rate, and the two ends of its interval.
Sample = tuple[int, float, float, float]


def convergence_chart(curves: Mapping[str, Sequence[Sample]], count: int) -> Scene:
    def at(games: float, rate: float) -> Point:
        along = math.log(games) / math.log(max(count, 10))
        return _LEFT + (_RIGHT - _LEFT) * along, _BOTTOM - (_BOTTOM - _TOP) * rate

    shapes: list[Shape] = [Text((_LEFT + _RIGHT) / 2, _BOTTOM + 38, "Games played", 12)]
    for rate in (0, 0.25, 0.5, 0.75, 1):
        y = at(1, rate)[1]
        shapes += [
            Polyline(((_LEFT, y), (_RIGHT, y)), stroke="#9aa0a8", opacity=0.4),
            Text(_LEFT - 6, y, f"{rate:.0%}", 11, anchor="end"),
        ]
    shapes += [
        Text(at(10**power, 0)[0], _BOTTOM + 13, _short(10**power), 10) for power in range(len(str(count)))
    ]

    ends = []
    for (name, samples), color in zip(curves.items(), _COLORS, strict=False):
        if any(rate for _, rate, _, _ in samples):
            lower = [at(n, low) for n, _, low, _ in samples]
            upper = [at(n, high) for n, _, _, high in samples]
            line = tuple(at(n, rate) for n, rate, _, _ in samples)
            shapes.append(Polygon((*lower, *reversed(upper)), fill=color, opacity=0.2))
            shapes.append(Polyline(line, stroke=color, stroke_width=2))
            ends.append((line[-1][1], line[-1][0], name, color))
    lowest = -math.inf
    for y, x, name, color in sorted(ends):
        lowest = max(y, lowest + _LABEL_HEIGHT)
        shapes.append(Text(x + 6, lowest, name, 12, color, "start", bold=True))
    return Scene(_WIDTH, _HEIGHT, tuple(shapes), "The share of each result, as the games add up.")


def _short(count: int) -> str:
    if count >= 1_000_000:
        return f"{count // 1_000_000}M"
    return f"{count // 1_000}k" if count >= 1_000 else str(count)
