"""The coach's marks: the map of the walk, threats, and squares where the tie ruling applies."""

from collections.abc import Iterable, Mapping, Sequence

from venables.classic.drawing.board import center
from venables.classic.drawing.icc import cell_box, cell_center
from venables.classic.drawing.marks import ALERT_RED
from venables.classic.engine.icc import Move
from venables.classic.engine.result import MoveResult
from venables.common.drawing.scene import (
    OUTLINE,
    WHITE,
    Circle,
    Group,
    Polygon,
    Rect,
    Shape,
    Text,
    arrow_points,
    between,
    haloed_line,
)

_IDLE, _IDLE_ON_PANEL = "#0b57d0", "#a0b6da"
_KEEPS, _ENDS, _CAPTURES = ("#17692f", "»"), (OUTLINE, "▪"), (ALERT_RED, "×")
_SACRIFICES = "#9a4a00", "−"


def _pill(x: float, y: float, label: str, fill: str, role: str) -> Group:
    width = 6 + 7.5 * len(label)
    shapes = (Rect(-width / 2, -6, width, 12, 6, fill=fill), Text(0, 0, label, 9.5, WHITE, bold=True))
    return Group(shapes, x, y, role=role)


def _idle(x: float, y: float) -> Group:
    """Dots, so that the shade is not the only cue."""
    dots = (Circle(offset, 0, 1.7, fill=_IDLE) for offset in (-7, 0, 7))
    return Group(tuple(dots), x, y, role="idle")


def walk_map(idle: Iterable[Move], edge: Iterable[MoveResult]) -> Group:
    """Shades the idle cells. On each at their edge: how many pieces it takes or else moves, and any loss."""
    shapes: list[Shape] = []
    for move in idle:
        x, y = cell_center(move)
        shapes += [Rect(*cell_box(move, 1), 3, fill=_IDLE, opacity=0.26), _idle(x, y + 16)]
    for result in edge:
        fill, sign = _CAPTURES if result.captured else _ENDS if result.ends_turn else _KEEPS
        if result.sacrificed:
            fill, sign = _SACRIFICES[0], sign + _SACRIFICES[1]
        x, y = cell_center(result.move)
        shapes.append(_pill(x, y + 14.5, f"{len(result.captured or result.steps)}{sign}", fill, "count"))
    return Group(tuple(shapes), role="map")


def walk_map_key() -> Group:
    shade = Group((Rect(-13, -6, 26, 12, 3, fill=_IDLE_ON_PANEL), _idle(0, 0)), 14, 0)
    samples = (
        (shade, "the cursor walks for free"),
        (_pill(14, 0, f"2{_KEEPS[1]}", _KEEPS[0], "sample"), "two move; the turn goes on"),
        (_pill(14, 0, f"1{_ENDS[1]}", _ENDS[0], "sample"), "one moves; the turn ends"),
        (_pill(14, 0, f"1{_CAPTURES[1]}", _CAPTURES[0], "sample"), "one enemy is captured"),
        (_pill(14, 0, _SACRIFICES[1], _SACRIFICES[0], "sample"), "a teammate is sacrificed"),
    )
    rows = (
        Group((sample, Text(32, 0, words, 12, anchor="start")), y=15 * row - 12)
        for row, (sample, words) in enumerate(samples)
    )
    return Group(tuple(rows))


def attackers_way(turn: Sequence[MoveResult]) -> Group:
    """From where the piece that would capture now stands, to its prey."""
    way = [turn[-1].captured[0]]
    for result in reversed(turn):
        way += [origin for origin, target in result.steps if target == way[-1]]
    points = [center(square) for square in reversed(way)]
    points[0], points[-1] = between(points[0], points[1], 0.35), between(points[-2], points[-1], 0.7)
    head = Polygon(arrow_points(points[-2], points[-1], 0, 13, 10), fill=ALERT_RED, stroke=WHITE)
    return Group((*haloed_line(tuple(points), ALERT_RED, 2.5), head), role="attack")


def threat(x: float, y: float, moves: int | str) -> Group:
    sign = Polygon(((0, -11), (11.5, 9), (-11.5, 9)), fill="#ff9d1c", stroke=OUTLINE, stroke_width=1.4)
    return Group((sign, Text(0, 2.5, str(moves), 11, OUTLINE, bold=True)), x, y, role="threat")


def threat_key(any_found: bool, reach: str, unit: str) -> Group:
    if not any_found:
        return Group((Text(0, 0, f"No threat within {reach}.", 12, anchor="start"),))
    lines = ("A piece with this sign could", f"be taken in n {unit}s, if your", "turn ended now.")
    words = (Text(32, 16 * row - 4, line, 12, anchor="start") for row, line in enumerate(lines))
    return Group((Group(threat(0, 0, "n").shapes, 14, 2), *words))


def threat_marks(threats: Mapping[str, int]) -> Group:
    return Group(tuple(threat(center(s)[0] - 12, center(s)[1] - 12, moves) for s, moves in threats.items()))


def tie(x: float, y: float) -> Group:
    disc = Circle(0, 0, 7, fill=WHITE, stroke=OUTLINE, stroke_width=1.2)
    return Group((disc, Text(0, 0, "=", 11, OUTLINE, bold=True)), x, y, role="tie")


def tie_marks(squares: Iterable[str]) -> Group:
    return Group(tuple(tie(x + 15, y - 15) for x, y in map(center, squares)))
