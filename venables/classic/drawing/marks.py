"""What is drawn over the board: a move's arrows and marks, and trails."""

from collections.abc import Iterable, Sequence

from venables.classic.drawing.board import center
from venables.classic.engine.position import Trail
from venables.classic.engine.result import MoveResult
from venables.common.drawing.scene import (
    ARROW_YELLOW,
    OUTLINE,
    WHITE,
    Circle,
    Group,
    Point,
    Polygon,
    Polyline,
    Shape,
    Text,
    arrow,
    between,
    haloed_line,
    star_points,
)

ALERT_RED = "#b3001b"


def capture(x: float, y: float) -> Group:
    burst = Polygon(star_points((0, 0), 10, 13, 9.5), fill=ALERT_RED, stroke=WHITE, stroke_width=1.4)
    cross = (Polyline(((-4, -rise), (4, rise)), stroke=WHITE, stroke_width=2.6) for rise in (4, -4))
    return Group((burst, *cross), x, y, role="capture")


def sacrifice(x: float, y: float) -> Group:
    diamond = Polygon(star_points((0, 0), 2, 12.5, 12.5), fill=OUTLINE, stroke=WHITE, stroke_width=1.4)
    return Group(
        (diamond, Polyline(((-5, 0), (5, 0)), stroke=WHITE, stroke_width=2.8)), x, y, role="sacrifice"
    )


def block(piece: Point, target: Point) -> Group:
    """A ring round the piece, and a bar across the way that it may not go."""
    x, y = between(piece, target, 0.5)
    across_x, across_y = (target[1] - piece[1]) / 4, (piece[0] - target[0]) / 4
    bar = ((x - across_x, y - across_y), (x + across_x, y + across_y))
    rings = (Circle(*piece, 22, stroke=color, stroke_width=w) for color, w in ((WHITE, 5.5), (OUTLINE, 2.8)))
    return Group((*rings, *haloed_line(bar, ALERT_RED, 5)), role="block")


def move_marks(result: MoveResult, *, landed: bool) -> Group:
    """A move's marks, for a board that shows the pieces before the move or, if `landed`, after it.

    An arrow begins beside the middle of its square, where a trail has its dot.
    """
    shapes: list[Shape] = [block(center(origin), center(target)) for origin, target, _ in result.blocked]
    for origin, target in result.steps:
        start, end = center(origin), center(target)
        removes = target in result.captured + result.sacrificed
        tail, tip = (0.17, 0.72) if landed else (0.24, 0.9 if removes else 1.04)
        shapes.append(arrow(between(start, end, tail), between(start, end, tip)))
    for badge, removed in ((capture, result.captured), (sacrifice, result.sacrificed)):
        shapes += [badge(x + 14, y - 14) for x, y in map(center, removed)]
    return Group(tuple(shapes), role="marks")


def line_marks(results: Sequence[MoveResult]) -> Group:
    """A turn that is yet to be played: its last move, and the way there of each piece that makes it."""
    last = results[-1]
    ways = [_way_to(step.origin, results[:-1]) for step in last.steps]
    lines = [
        Polyline(tuple(map(center, way)), stroke=color, stroke_width=width)
        for way in ways
        if len(way) > 1
        for color, width in ((OUTLINE, 6), (ARROW_YELLOW, 3.2))
    ]
    return Group((*lines, move_marks(last, landed=False)), role="line")


def _way_to(square: str, results: Sequence[MoveResult]) -> list[str]:
    """The squares on which the piece has stood that these moves bring here."""
    way = [square]
    for result in reversed(results):
        way += [origin for origin, target in result.steps if target == way[-1]]
    return way[::-1]


def trail(points: tuple[Point, ...]) -> Group:
    dots = (Circle(*point, 6, fill=OUTLINE, stroke=WHITE, stroke_width=1.4) for point in points[:-1])
    return Group((*haloed_line(points, OUTLINE, 2), *dots), role="trail")


def trail_marks(trails: Iterable[Trail]) -> Group:
    return Group(tuple(trail(tuple(map(center, path))) for path in trails if len(path) > 1))


def legend(result: MoveResult, with_trails: bool) -> Group:
    """A key to the marks that this move needs, in two columns."""
    entries = (
        (result.steps, arrow((-14, 0), (14, 0)), "step"),
        (result.captured, capture(0, 0), "capture"),
        (result.sacrificed, sacrifice(0, 0), "sacrifice"),
        (result.blocked, Group(block((0, 0), (48, 0)).shapes, scale=0.55), "blocked"),
        (with_trails, trail(((-10, 0), (14, 0))), "trail"),
    )
    used = [(sample, label) for needed, sample, label in entries if needed]
    rows = []
    for index, (sample, label) in enumerate(used):
        symbol, words = Group(sample.shapes, scale=0.8 * sample.scale), Text(19, 0, label, 12, anchor="start")
        rows.append(Group((symbol, words), x=16 + index % 2 * 108, y=index // 2 * 22))
    return Group(tuple(rows), role="legend")
