"""The board and its pieces."""

from collections.abc import Mapping
from functools import lru_cache

from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.engine.board import FILES, Board, coordinates
from venables.classic.engine.position import Position
from venables.classic.engine.sides import Side
from venables.common.drawing.scene import (
    OUTLINE,
    SMALL_PRINT,
    WHITE,
    Circle,
    Group,
    Point,
    Polygon,
    Rect,
    Reused,
    Shape,
    Text,
    box_around,
)

SQUARE = 48
BOARD = 8 * SQUARE
# A compact board is drawn at this scale, at which its large type is small print.
COMPACT_SCALE = 25 / SQUARE
LARGE_TYPE = SMALL_PRINT / COMPACT_SCALE
_PLAIN_SHIELD = ((-18, -18), (18, -18), (18, 6), (11.5, 15.5), (0, 22), (-11.5, 15.5), (-18, 6))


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
        shapes.append(
            Rect(*square_box(square), fill=style.square_fill(color), stroke="#3c4046", stroke_width=0.7)
        )
    shapes.append(Rect(0, 0, BOARD, BOARD, stroke=OUTLINE, stroke_width=2))
    size, away = (LARGE_TYPE, 17) if style.compact else (12, 10)
    for index, file in enumerate(FILES):
        shapes.append(Text((index + 0.5) * SQUARE, BOARD + away, file, size))
        shapes.append(Text(-away, (7.5 - index) * SQUARE, str(index + 1), size))
    return Reused(tuple(shapes), role="squares", attributes={"aria-hidden": "true"})


def letters(position: Position, style: Style) -> Group:
    """They go on last, each on a spot of its own ground, so that no mark can hide one."""
    if not style.letters:
        return Group(())
    if not style.compact:
        return _corner_letters(position.board, style)
    shapes: list[Shape] = []
    for square, color in position.board.items():
        holders = (side for side in Side if square in position.pieces.of(side))
        grounds = [OUTLINE if style.has_black_pieces(side) else WHITE for side in holders]
        ground = grounds[0] if grounds else style.square_fill(color)
        letter = Text(
            *center(square), color, LARGE_TYPE, WHITE if ground == OUTLINE else OUTLINE, bold=bool(grounds)
        )
        shapes += [Rect(*box_around(center(square), 22), 5, fill=ground), letter]
    return Group(tuple(shapes), role="squares")


@lru_cache(maxsize=16)
def _corner_letters(board: Board, style: Style) -> Group:
    shapes: list[Shape] = []
    for square, color in board.items():
        left, top, _, _ = square_box(square)
        at = left + 6.5, top + SQUARE - 7
        shapes.append(Circle(*at, 5.4, fill=style.fill(color)))
        shapes.append(Text(*at, color, 9.5, style.letter_color(color), opacity=0.8))
    return Reused(tuple(shapes), role="squares", attributes={"aria-hidden": "true", "pointer-events": "none"})


def shield_of(side: Side, style: Style) -> tuple[Shape, ...]:
    if not style.compact:
        return SHIELDS[style.shields.of(side)]
    fill = OUTLINE if style.has_black_pieces(side) else WHITE
    return (Polygon(_PLAIN_SHIELD, fill=fill, stroke=OUTLINE, stroke_width=3.4),)


def pieces(position: Position, style: Style, keys: Mapping[str, str] | None = None) -> Group:
    """The shields. `keys` names each piece for its whole life, which lets a widget slide it."""
    drawn = {}
    for side in Side:
        for square in position.pieces.of(side):
            name, key = style.shields.of(side), keys[square] if keys else square
            attributes = {"data-key": key, "role": "img", "aria-label": f"{name} on {square}"}
            drawn[key] = Group(shield_of(side, style), *center(square), role="piece", attributes=attributes)
    return Group(tuple(drawn[key] for key in sorted(drawn)), role="pieces")
