"""A whole turn in one picture: the pieces' ways on the board, and the cursor's route on the ICC.

The shifts have the same numbers in both.
"""

import math
from collections import defaultdict
from collections.abc import Sequence

from venables.classic.drawing import marks
from venables.classic.drawing.board import center
from venables.classic.drawing.icc import cell_box, crossing, cursor_step
from venables.classic.drawing.style import Style
from venables.classic.engine.icc import Move
from venables.classic.engine.result import MoveResult, Step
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
    arrow_points,
    between,
)

Turn = Sequence[MoveResult]


def _numbered_shifts(turn: Turn) -> list[tuple[str, MoveResult]]:
    return [(str(number), shift) for number, shift in enumerate((it for it in turn if it.steps), start=1)]


def turn_marks(turn: Turn, style: Style) -> Group:
    """For a board that shows the pieces as the turn begins, or as it ends."""
    blocks = dict.fromkeys((origin, target) for origin, target, _ in marks.blocks_in(turn))
    shapes: list[Shape] = [
        marks.block(center(at), center(to), 29 if style.compact else 22) for at, to in blocks
    ]
    by_border: dict[frozenset[str], list[tuple[Step, str]]] = defaultdict(list)
    for number, shift in _numbered_shifts(turn):
        for step in shift.steps:
            by_border[frozenset(step)].append((step, number))
    if len(turn) == 1 and style.compact:
        shapes += [_block_arrow(step) for step in turn[0].steps]
    else:
        shapes += _ways(turn, style)
        shapes += [tag for crossings in by_border.values() for tag in _side_by_side(crossings, style)]
    away, scale = (20, 0.95) if style.compact else (14, 1)
    for move in turn:
        for badge, removed in ((marks.capture, move.captured), (marks.sacrifice, move.sacrificed)):
            shapes += [Group((badge(0, 0),), x + away, y - away, scale) for x, y in map(center, removed)]
    return Group(tuple(shapes), role="line")


def _block_arrow(step: Step) -> Polygon:
    start, end = map(center, step)
    outline = arrow_points(between(start, end, 0.24), between(start, end, 0.77), 10, 29, 16)
    return Polygon(outline, fill=OUTLINE, stroke=WHITE, stroke_width=2.5)


def _ways(turn: Turn, style: Style) -> list[Shape]:
    """A line under the tags joins each piece's steps. It keeps off the pieces."""
    if style.compact:
        return []
    occupied = {*turn[0].before.pieces.first, *turn[0].before.pieces.second}
    lines: list[Shape] = []
    for step in (step for move in turn for step in move.steps):
        start, end = map(center, step)
        way = (
            between(start, end, 0.4 * (step.origin in occupied)),
            between(start, end, 1 - 0.4 * (step.target in occupied)),
        )
        lines.append(Polyline(way, stroke=OUTLINE, stroke_width=3))
        lines += [] if step.target in occupied else [Circle(*end, 4, fill=OUTLINE)]
    return lines


def _side_by_side(crossings: list[tuple[Step, str]], style: Style) -> list[Group]:
    """Several steps may cross one border, and must share it."""
    (start, end), tags = map(center, crossings[0][0]), []
    scale = min(1, 2.1 / len(crossings))
    for place, (step, number) in enumerate(crossings):
        aside = (place - (len(crossings) - 1) / 2) * (23 if style.compact else 19) * scale
        (x, y), (dx, dy) = between(start, end, 0.5), _to_the_right(start, end, aside)
        origin, target = ((at[0] - x, at[1] - y) for at in map(center, step))
        tags.append(
            Group(
                (marks.numbered_step(origin, target, number, compact=style.compact),), x + dx, y + dy, scale
            )
        )
    return tags


def _to_the_right(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return (start[1] - end[1]) * share, (end[0] - start[0]) * share


def turn_route(turn: Turn, style: Style) -> Group:
    """The pointers keep to the right, so that a way there and a way back both show."""
    if len(turn) == 1:
        return cursor_step(turn[0].before.cursor, turn[0].move)
    shapes: list[Shape] = []
    steps = {(move.before.cursor, move.move, bool(move.steps)): None for move in turn}
    for origin, target, is_shift in sorted(steps, key=lambda step: step[2]):
        start, end = crossing(origin, target)
        outline = arrow_points(between(start, end, 0.3), between(start, end, 0.72), 5, 13, 9)
        fill = OUTLINE if style.compact else ARROW_YELLOW
        pointer = Polygon(outline, fill=fill, stroke=OUTLINE, stroke_width=1.3)
        shapes.append(
            Group((pointer if is_shift else marks.walk_pointer(start, end),), *_to_the_right(start, end, 14))
        )
    numbers: dict[Move, list[str]] = defaultdict(list)
    for number, shift in _numbered_shifts(turn):
        numbers[shift.move].append(number)
    shapes += [_badge(move, ",".join(listed), style) for move, listed in numbers.items()]
    return Group(tuple(shapes), role="route")


def _badge(move: Move, label: str, style: Style) -> Group:
    """In the middle of the cell's upper edge, between the pointers."""
    left, top, side, _ = cell_box(move)
    size = min(15 if style.compact else 10.5, 58 / len(label))
    width = size * (0.6 + 0.62 * len(label))
    plate = Rect(-width / 2, -0.55 * size, width, 1.1 * size, 0.4 * size, fill=OUTLINE)
    number = Text(0, 0, label, size, WHITE if style.compact else ARROW_YELLOW, bold=True)
    return Group((plate, number), left + side / 2, top + 5, role="shift")
