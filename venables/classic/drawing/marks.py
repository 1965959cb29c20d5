"""What is drawn over the board: a move's arrows and marks, trails, and an author's own marks."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from venables.classic.drawing.board import BOARD, LARGE_TYPE, SQUARE, center, square_box
from venables.classic.drawing.style import Style
from venables.classic.engine.board import parse_square
from venables.classic.engine.position import Trail
from venables.classic.engine.result import Block, MoveResult
from venables.common.drawing.annotations import Annotations, annotations, label_at
from venables.common.drawing.scene import (
    ARROW_YELLOW,
    OUTLINE,
    WHITE,
    Circle,
    Group,
    Point,
    Polygon,
    Polyline,
    Rect,
    Shape,
    Text,
    arrow,
    arrow_points,
    between,
    haloed_line,
    star_points,
)

ALERT_RED, ORANGE = "#b3001b", "#ff8a00"


def capture(x: float, y: float) -> Group:
    burst = Polygon(star_points((0, 0), 10, 13, 9.5), fill=ALERT_RED, stroke=WHITE, stroke_width=1.4)
    cross = (Polyline(((-4, -rise), (4, rise)), stroke=WHITE, stroke_width=2.6) for rise in (4, -4))
    return Group((burst, *cross), x, y, role="capture")


def sacrifice(x: float, y: float) -> Group:
    diamond = Polygon(star_points((0, 0), 2, 12.5, 12.5), fill=OUTLINE, stroke=WHITE, stroke_width=1.4)
    return Group(
        (diamond, Polyline(((-5, 0), (5, 0)), stroke=WHITE, stroke_width=2.8)), x, y, role="sacrifice"
    )


def block(piece: Point, target: Point, radius: float = 22) -> Group:
    """A ring round the piece, and a bar across the way that it may not go."""
    x, y = between(piece, target, 0.5)
    across_x, across_y = (target[1] - piece[1]) / 4, (piece[0] - target[0]) / 4
    bar = ((x - across_x, y - across_y), (x + across_x, y + across_y))
    rings = (
        Circle(*piece, radius, stroke=color, stroke_width=w) for color, w in ((WHITE, 5.5), (OUTLINE, 2.8))
    )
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


def numbered_step(start: Point, end: Point, label: str, *, compact: bool = False) -> Group:
    """A pointed tag on the border between two squares."""
    reach = 13 / math.dist(start, end)
    width, fill, edge, ink = (22, OUTLINE, WHITE, WHITE) if compact else (17, ARROW_YELLOW, OUTLINE, OUTLINE)
    outline = arrow_points(
        between(start, end, 0.5 - reach), between(start, end, 0.5 + reach * 1.15), width, width, 10
    )
    size = (19 if compact else 13) * (1 if len(label) == 1 else 0.75)
    number = Text(*between(start, end, 0.5 - reach / 5), label, size, ink, bold=True)
    return Group(
        (Polygon(outline, fill=fill, stroke=edge, stroke_width=2.6 if compact else 1.4), number), role="step"
    )


def walk_pointer(start: Point, end: Point) -> Group:
    outline = arrow_points(between(start, end, 0.3), between(start, end, 0.72), 2.5, 10, 8)
    return Group((Polygon(outline, fill=WHITE, stroke="#55595f", stroke_width=1.1),), role="walk")


def trail(points: tuple[Point, ...], *, compact: bool = False) -> Group:
    """A compact board has its letters in the middle of the squares, so there the dots stand aside."""
    spots = [between(*link, 0.36 if compact else 0) for link in pairwise(points)]
    dots = (Circle(*spot, 6, fill=OUTLINE, stroke=WHITE, stroke_width=1.4) for spot in spots)
    return Group((*haloed_line(points, OUTLINE, 4 if compact else 2), *dots), role="trail")


def trail_marks(trails: Iterable[Trail], *, compact: bool = False) -> Group:
    return Group(tuple(trail(tuple(map(center, path)), compact=compact) for path in trails if len(path) > 1))


def frames(squares: Iterable[str], inner: str = ORANGE) -> Group:
    shapes = (
        Rect(*square_box(square, 3), 6, stroke=color, stroke_width=width)
        for square in squares
        for color, width in (("#000000", 7), (inner, 4))
    )
    return Group(tuple(shapes), role="frames")


def square_annotations(arrows: object, marks: object) -> Annotations:
    return annotations(arrows, marks, parse_square, "c3-c4")


def own_marks(own: Annotations, style: Style) -> Group:
    """An author's arrows and frames, and over them their labels."""
    size, shapes, labels = LARGE_TYPE * 0.7 if style.compact else 13, list[Shape](), []
    for stops, label in own.arrows:
        for start, end in pairwise(map(center, stops)):
            # Clear of a compact board's letters at both ends.
            gap = (12 if style.compact else 5) / math.dist(start, end)
            outline = arrow_points(between(start, end, gap), between(start, end, 1 - gap), 8, 24, 15)
            fill, edge = (OUTLINE, WHITE) if style.compact else (WHITE, OUTLINE)
            shapes.append(Polygon(outline, fill=fill, stroke=edge, stroke_width=1.8))
        start, end = map(center, stops[:2])
        x, y = between(start, end, 0.5 * SQUARE / max(abs(end[0] - start[0]), abs(end[1] - start[1])))
        beside = (x, y + 22) if start[1] == end[1] else (x + 12 + size * (0.3 + 0.35 * len(label)), y)
        labels.append(label_at(beside, label, size, BOARD))
    for square, label in own.marks:
        x, y = center(square)
        labels.append(label_at((x, y - (23 if style.compact else 17)), label, size, BOARD))
    framed = frames((square for square, _ in own.marks), OUTLINE if style.is_gray else ORANGE)
    return Group((framed, *shapes, *labels), role="own")


def blocks_in(turn: Sequence[MoveResult]) -> list[Block]:
    """Those that a picture shows. A piece that is blocked while the cursor walks changes nothing."""
    return [block for move in turn if move.steps or move is turn[-1] for block in move.blocked]


def legend(turn: Sequence[MoveResult], with_trails: bool) -> Group:
    """A key to the marks that these moves need, in two columns."""
    is_single, (*_, last) = len(turn) == 1, turn
    entries = (
        (is_single and last.steps, arrow((-14, 0), (14, 0)), "step"),
        (
            not is_single and any(move.steps for move in turn),
            numbered_step((-24, 0), (24, 0), "n"),
            "shift n",
        ),
        (not is_single and not all(move.steps for move in turn), walk_pointer((-22, 0), (22, 0)), "walk"),
        (last.captured, capture(0, 0), "capture"),
        (any(move.sacrificed for move in turn), sacrifice(0, 0), "sacrifice"),
        (blocks_in(turn), Group(block((0, 0), (48, 0)).shapes, scale=0.55), "blocked"),
        (with_trails, trail(((-10, 0), (14, 0))), "trail"),
    )
    used = [(sample, label) for needed, sample, label in entries if needed]
    rows = []
    for index, (sample, label) in enumerate(used):
        symbol, words = Group(sample.shapes, scale=0.8 * sample.scale), Text(19, 0, label, 12, anchor="start")
        rows.append(Group((symbol, words), x=16 + index % 2 * 108, y=index // 2 * 22))
    return Group(tuple(rows), role="legend")
