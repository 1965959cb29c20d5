"""What a lesson draws on the board to give a reason."""

from collections.abc import Iterable, Sequence

from venables.classic.drawing.board import center, square_box
from venables.classic.engine.result import MoveResult
from venables.common.drawing.scene import ARROW_YELLOW, OUTLINE, Group, Polyline, Rect

ORANGE = "#ff8a00"


def frames(squares: Iterable[str]) -> Group:
    shapes = (
        Rect(*square_box(square, 3), 6, stroke=color, stroke_width=width)
        for square in squares
        for color, width in (("#000", 7), (ORANGE, 4))
    )
    return Group(tuple(shapes), role="frames")


def ways_taken(turn: Sequence[MoveResult]) -> Group:
    """The way of every piece in a turn, up to its last move."""
    lines = (
        Polyline(tuple(map(center, trail)), stroke=color, stroke_width=width)
        for trail in turn[-1].before.trails
        if len(trail) > 1
        for color, width in ((OUTLINE, 6), (ARROW_YELLOW, 3.2))
    )
    return Group(tuple(lines), role="ways")
