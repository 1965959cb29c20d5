"""The coach's marks: the ICC map, threats, and squares where the tie ruling applies."""

from collections.abc import Iterable, Mapping

from venables.classic.drawing.board import center
from venables.classic.drawing.icc import cell_center
from venables.classic.drawing.marks import ALERT_RED
from venables.classic.engine.result import MoveResult
from venables.common.drawing.scene import OUTLINE, WHITE, Circle, Group, Polygon, Rect, Text

_KEEPS, _ENDS, _CAPTURES = ("#17692f", ""), (OUTLINE, "■"), (ALERT_RED, "×")


def _pill(x: float, y: float, label: str, fill: str, role: str) -> Group:
    width = 6 + 7.5 * len(label)
    shapes = (Rect(-width / 2, -6, width, 12, 6, fill=fill), Text(0, 0, label, 9.5, WHITE, bold=True))
    return Group(shapes, x, y, role=role)


def icc_map(results: Iterable[MoveResult]) -> Group:
    """On each cell: how many pieces it would move now, and whether that captures or ends the turn."""
    pills = []
    for result in results:
        fill, sign = _ENDS if result.ends_turn else _KEEPS
        if result.captured:
            fill, sign = _CAPTURES
        x, y = cell_center(result.move)
        pills.append(_pill(x, y + 14.5, f"{len(result.steps)}{sign}", fill, "count"))
    return Group(tuple(pills), role="map")


def icc_map_key() -> Group:
    meanings = (
        (_KEEPS, 2, "pieces move; turn goes on"),
        (_ENDS, 1, "the turn ends"),
        (_CAPTURES, 1, "a capture"),
    )
    rows = []
    for row, ((fill, sign), number, words) in enumerate(meanings):
        sample = _pill(14, 0, f"{number}{sign}", fill, "sample")
        rows.append(Group((sample, Text(32, 0, words, 12, anchor="start")), y=17 * row - 6))
    return Group(tuple(rows))


def threat(x: float, y: float, moves: int | str) -> Group:
    sign = Polygon(((0, -11), (11.5, 9), (-11.5, 9)), fill="#ff9d1c", stroke=OUTLINE, stroke_width=1.4)
    return Group((sign, Text(0, 2.5, str(moves), 11, OUTLINE, bold=True)), x, y, role="threat")


def threat_marks(threats: Mapping[str, int]) -> Group:
    return Group(tuple(threat(center(s)[0] - 12, center(s)[1] - 12, moves) for s, moves in threats.items()))


def tie(x: float, y: float) -> Group:
    disc = Circle(0, 0, 7, fill=WHITE, stroke=OUTLINE, stroke_width=1.2)
    return Group((disc, Text(0, 0, "=", 11, OUTLINE, bold=True)), x, y, role="tie")


def tie_marks(squares: Iterable[str]) -> Group:
    return Group(tuple(tie(x + 15, y - 15) for x, y in map(center, squares)))
