"""The board and its pieces."""

from collections.abc import Mapping
from functools import lru_cache

from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.engine.board import FILES, Board, coordinates
from venables.classic.engine.position import Position
from venables.classic.engine.sides import Side
from venables.common.drawing.scene import OUTLINE, Group, Point, Rect, Shape, Text, box_around

SQUARE = 48
BOARD = 8 * SQUARE


def center(square: str) -> Point:
    file, rank = coordinates(square)
    return (file + 0.5) * SQUARE, (7.5 - rank) * SQUARE


def square_box(square: str, inset: float = 0) -> tuple[float, float, float, float]:
    return box_around(center(square), SQUARE - 2 * inset)


@lru_cache(maxsize=16)
def squares(board: Board, style: Style) -> Group:
    """The colored squares, with coordinates to their left and below."""
    shapes: list[Shape] = []
    for square, color in board.items():
        left, top, _, _ = box = square_box(square)
        shapes.append(Rect(*box, fill=style.fill(color), stroke="#3c4046", stroke_width=0.7))
        if style.letters:
            shapes.append(
                Text(left + 6.5, top + SQUARE - 7, color, 9.5, style.letter_color(color), opacity=0.8)
            )
    shapes.append(Rect(0, 0, BOARD, BOARD, stroke=OUTLINE, stroke_width=2))
    for index, file in enumerate(FILES):
        shapes.append(Text((index + 0.5) * SQUARE, BOARD + 10, file, 12))
        shapes.append(Text(-10, (7.5 - index) * SQUARE, str(index + 1), 12))
    return Group(tuple(shapes), role="squares", attributes={"aria-hidden": "true"})


def pieces(position: Position, style: Style, keys: Mapping[str, str] | None = None) -> Group:
    """The shields. `keys` names each piece for its whole life, which lets a widget slide it."""
    drawn = {}
    for side in Side:
        for square in position.pieces.of(side):
            name, key = style.shields.of(side), keys[square] if keys else square
            attributes = {"data-key": key, "role": "img", "aria-label": f"{name} on {square}"}
            drawn[key] = Group(SHIELDS[name], *center(square), role="piece", attributes=attributes)
    return Group(tuple(drawn[key] for key in sorted(drawn)), role="pieces")
