"""The Indirect Color Control: 25 icons and the cross-shaped cursor."""

from collections.abc import Sequence
from functools import lru_cache

from venables.classic.drawing.style import Style
from venables.classic.engine.icc import CURSOR_STEPS, DIRECTIONS, MOVES, Move, cell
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
    Reused,
    Shape,
    Text,
    arrow_points,
    between,
    box_around,
)

CELL = 44
ICC = 5 * CELL
CURSOR_BLUE = "#a9d8ff"
_PANEL = "#d5d8dd"


def cell_center(move: Move) -> Point:
    row, column = cell(move)
    return (column + 0.5) * CELL, (row + 0.5) * CELL


def cell_box(move: Move, inset: float = 0) -> tuple[float, float, float, float]:
    return box_around(cell_center(move), CELL - 2 * inset)


@lru_cache(maxsize=256)
def icon(move: Move, style: Style) -> tuple[Shape, ...]:
    """An arrow in the "from" color that points at a circle in the "to" color."""
    origin, target = move.from_color, move.to_color
    shapes: list[Shape] = [
        Polygon(arrow_points((-18.5, 0), (1, 0), 12.5, 22, 9), fill=style.fill(origin), stroke=OUTLINE),
        Circle(10, 0, 8.6, fill=style.fill(target), stroke=OUTLINE),
    ]
    if style.letters:
        shapes.append(Text(-11, 0, origin, 10, style.letter_color(origin), bold=True))
        shapes.append(Text(10, 0, target, 10, style.letter_color(target), bold=True))
    return tuple(shapes)


@lru_cache(maxsize=128)
def icc(cursor: Move, wraps: bool, style: Style) -> Group:
    grid = (
        Polyline(points, stroke="#b9bec6")
        for at in range(CELL, ICC, CELL)
        for points in (((at, 0), (at, ICC)), ((0, at), (ICC, at)))
    )
    icons = tuple(Group(icon(move, style), *cell_center(move), role="icon") for move in MOVES)
    panel = Rect(0, 0, ICC, ICC, fill=_PANEL, stroke="#7b818a")
    return Reused(
        (panel, *grid, _cursor(cursor, wraps), *icons), role="icc", attributes={"aria-hidden": "true"}
    )


def _cursor(cursor: Move, wraps: bool) -> Group:
    arms = CURSOR_STEPS[wraps][cursor]
    fills = [Rect(*cell_box(move), fill=WHITE) for move in (cursor, *arms.values())]
    edges = []
    for direction, (down, right) in DIRECTIONS.items():
        if direction not in arms:
            edges.append(_edge(cursor, down, right))
            continue
        inward = (-down, -right)
        edges += [_edge(arms[direction], *facing) for facing in DIRECTIONS.values() if facing != inward]
    middle = Rect(*cell_box(cursor, 1.5), 2, fill=CURSOR_BLUE, stroke="#2f7fc4", stroke_width=1.4)
    return Group((*fills, middle, *edges), role="cursor")


def _edge(move: Move, down: int, right: int) -> Polyline:
    x, y = cell_center(move)
    half = CELL / 2
    ends = tuple((x + half * (right + way * down), y + half * (down + way * right)) for way in (-1, 1))
    return Polyline(ends, stroke=OUTLINE, stroke_width=2.4)


def crossing(origin: Move, target: Move) -> tuple[Point, Point]:
    """From one cell's middle to the next. A cursor that wraps comes in from beyond the edge."""
    start, end = cell_center(origin), cell_center(target)
    return start if target in CURSOR_STEPS[False][origin].values() else between(end, start, -1 / 4), end


def cursor_step(origin: Move, target: Move) -> Group:
    """A small pointer on the border that the cursor crosses."""
    start, end = crossing(origin, target)
    # Off center, clear of the icons and of the ICC map's numbers.
    aside = (0, 14) if start[1] == end[1] else (14, 0)
    outline = arrow_points(between(start, end, 0.3), between(start, end, 0.72), 5, 13, 9)
    pointer = Polygon(outline, fill=ARROW_YELLOW, stroke=OUTLINE, stroke_width=1.3)
    return Group((pointer,), *aside, role="cursor-step")


def route(cursor: Move, moves: Sequence[Move]) -> Group:
    """The way of the cursor through `moves`, with each stop numbered in its cell."""
    stops: dict[Move, list[str]] = {}
    for number, move in enumerate(moves, start=1):
        stops.setdefault(move, []).append(str(number))
    shapes: list[Shape] = [cursor_step(*pair) for pair in zip((cursor, *moves), moves, strict=False)]
    for move, numbers in stops.items():
        left, top, _, _ = cell_box(move, 1)
        label = ",".join(numbers)
        width = 7 + 7 * len(label)
        shapes.append(Rect(left, top, width, 13, 6, fill=OUTLINE))
        shapes.append(Text(left + width / 2, top + 6.5, label, 10, ARROW_YELLOW, bold=True))
    return Group(tuple(shapes), role="route")
