"""A chart of the winning chances over a game."""

from collections.abc import Mapping, Sequence

from venables.classic.drawing.shields import TEAM_COLORS
from venables.classic.engine.sides import BySide
from venables.common.drawing.scene import (
    INK,
    OUTLINE,
    WHITE,
    Circle,
    Group,
    Polygon,
    Polyline,
    Scene,
    Shape,
    Text,
)

_WIDTH, _HEIGHT = 400, 96
_LEFT, _RIGHT, _TOP, _BOTTOM = 10, 390, 24, 86
# Each has a sign too, so that color is not the only cue.
SIGNS = {"inaccuracy": ("?!", "#1565c0"), "mistake": ("?", "#a85500"), "blunder": ("??", "#b3001b")}


def chances_chart(
    chances: Sequence[float], turns: int, verdicts: Mapping[int, str], names: BySide[str], now: float
) -> Scene:
    """`chances[i]` are the first side's after i turns, as far as they are known.

    `verdicts` go by turn, from 1.
    """

    def x(turn: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * turn / max(turns, 1)

    def y(share: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * share

    curve = tuple((x(turn), y(share)) for turn, share in enumerate(chances))
    shapes: list[Shape] = [Text(_LEFT, 7, "Chances by turn", 11, anchor="start")]
    for key, name, edge in zip((150, 275), names, (_BOTTOM, _TOP), strict=True):
        _, color = TEAM_COLORS[name]
        swatch = ((key, 2), (key + 12, 2), (key + 12, 12), (key, 12))
        shapes += [Polygon(swatch, fill=color), Text(key + 17, 7, name, 11, anchor="start")]
        if curve:
            shapes.append(Polygon(((_LEFT, edge), *curve, (curve[-1][0], edge)), fill=color))
    shapes.append(Polyline(((_LEFT, y(0.5)), (_RIGHT, y(0.5))), stroke=WHITE, stroke_width=0.8))
    if len(curve) > 1:
        shapes.append(Polyline(curve, stroke=INK, stroke_width=1.5))
    shapes.append(Polyline(((x(now), _TOP - 4), (x(now), _BOTTOM + 4)), stroke="#4a90e2", stroke_width=2))
    for turn, verdict in verdicts.items():
        sign, color = SIGNS[verdict]
        disc = Circle(0, 0, 9, fill=color, stroke=OUTLINE, stroke_width=0.6)
        shapes.append(Group((disc, Text(0, 0, sign, 11, WHITE, bold=True)), *curve[turn], role="verdict"))
    marked = "".join(f" Turn {turn}: {verdict}." for turn, verdict in verdicts.items())
    return Scene(_WIDTH, _HEIGHT, tuple(shapes), f"The chances by turn.{marked}")
