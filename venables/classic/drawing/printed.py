"""Compact pictures for a handout. Every letter is large, and nothing depends on color."""

from itertools import pairwise

from venables.classic.drawing.icc import CURSOR_BLUE, ICC, icc
from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.engine.board import COLORS, SQUARE_INDEX, SQUARES
from venables.classic.engine.icc import CURSOR_STEPS, MOVES, Move, cell
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side
from venables.common.drawing.scene import (
    OUTLINE,
    SMALL_PRINT,
    WHITE,
    Circle,
    Group,
    Point,
    Polygon,
    Polyline,
    Rect,
    Scene,
    Shape,
    Text,
    arrow_points,
    between,
    box_around,
)

WIDTH = 362
_SQUARE, _EDGE, _SIZE = 25, 14, 8
_BOARD = _SIZE * _SQUARE
_CELL_WIDTH, _CELL_HEIGHT = 28, 23
_ICC_LEFT = WIDTH - 5 * _CELL_WIDTH
_SHIELD = ((-9.5, -9.5), (9.5, -9.5), (9.5, 3), (6, 8), (0, 11.5), (-6, 8), (-9.5, 3))
# A photocopier turns a strong color nearly black.
_TINT = 0.42
_GRAY = "#d9dbdf"
# At this scale the letters on the ICC's icons are as large as the text.
_ICC_SCALE = 1.4


def _text(x: float, y: float, words: str, *, bold: bool = False) -> Text:
    return Text(x, y, words, SMALL_PRINT, OUTLINE, bold=bold)


def _center(square: str) -> Point:
    rank, file = divmod(SQUARE_INDEX[square], _SIZE)
    return _EDGE + (file + 0.5) * _SQUARE, (_SIZE - 0.5 - rank) * _SQUARE


def _piece(at: Point, side: Side, letter: str) -> Group:
    """It carries the letter of the square that it hides."""
    fill, ink = (OUTLINE, WHITE) if side is Side.FIRST else (WHITE, OUTLINE)
    shield = Polygon(_SHIELD, fill=fill, stroke=OUTLINE, stroke_width=1.8)
    return Group((shield, Text(0, -0.5, letter, SMALL_PRINT, ink, bold=True)), *at)


def _board(position: Position, style: Style) -> list[Shape]:
    shapes: list[Shape] = []
    for square in SQUARES:
        color, box = position.board[square], box_around(_center(square), _SQUARE)
        shapes.append(Rect(*box, fill=style.fill(color), opacity=_TINT if style.letters else 1))
        shapes.append(Rect(*box, stroke="#8a8f97", stroke_width=0.5))
        holders = [side for side in Side if square in position.pieces.of(side)]
        letter = style.lettering(color)
        shapes.append(
            _piece(_center(square), holders[0], letter) if holders else _text(*_center(square), letter)
        )
    for index in range(_SIZE):
        shapes.append(_text(_EDGE + (index + 0.5) * _SQUARE, _BOARD + 8, "abcdefgh"[index]))
        shapes.append(_text(5, (_SIZE - 0.5 - index) * _SQUARE, str(index + 1)))
    for trail in position.trails:
        for origin, target in pairwise(map(_center, trail)):
            link = between(origin, target, 0.3), between(origin, target, 0.7)
            shapes += [Polyline(link, stroke=OUTLINE, stroke_width=2), Circle(*link[0], 3.2, fill=OUTLINE)]
    return shapes


def _marks(result: MoveResult) -> list[Shape]:
    shapes: list[Shape] = []
    for origin, target in result.steps:
        start, end = _center(origin), _center(target)
        outline = arrow_points(between(start, end, 0.26), between(start, end, 0.78), 5, 15, 9)
        shapes.append(Polygon(outline, fill=OUTLINE, stroke=WHITE, stroke_width=1.3))
    shapes += [
        Circle(*_center(block.origin), 15.5, stroke=OUTLINE, stroke_width=2) for block in result.blocked
    ]
    return shapes


def _small_icc(cursor: Move, rules: Rules) -> Group:
    arms, shapes = CURSOR_STEPS[rules.icc_wraps][cursor].values(), list[Shape]()
    for move in sorted(MOVES, key=lambda move: (move == cursor, move in arms)):
        row, column = cell(move)
        box = column * _CELL_WIDTH, row * _CELL_HEIGHT, _CELL_WIDTH, _CELL_HEIGHT
        if move == cursor:
            shapes.append(Rect(*box, fill=CURSOR_BLUE, stroke=OUTLINE, stroke_width=3))
        elif move in arms:
            shapes.append(Rect(*box, fill=WHITE, stroke=OUTLINE, stroke_width=1.2))
        else:
            shapes.append(Rect(*box, fill=_GRAY, stroke=WHITE, stroke_width=0.6))
        shapes.append(_text((column + 0.5) * _CELL_WIDTH, (row + 0.5) * _CELL_HEIGHT, move))
    return Group(tuple(shapes))


def position_scene(position: Position, rules: Rules, style: Style, result: MoveResult | None) -> Scene:
    """The board beside the mover's ICC, with the arrows of the `result` that follows."""
    side = position.to_move
    shapes = [*_board(position, style), *(_marks(result) if result else ())]
    shapes.append(Group((_small_icc(position.cursors.of(side), rules),), _ICC_LEFT, 0))
    for y, team in ((5 * _CELL_HEIGHT + 20, side), (_BOARD - 12, side.other)):
        name = Text(
            _ICC_LEFT + 28, y, style.shields.of(team), SMALL_PRINT, OUTLINE, "start", bold=team is side
        )
        shapes += [_piece((_ICC_LEFT + 11, y), team, ""), name]
    activity = f"plays {result.move}" if result else "is to move"
    shapes.append(
        Text(_ICC_LEFT + 28, 5 * _CELL_HEIGHT + 38, activity, SMALL_PRINT, OUTLINE, "start", bold=True)
    )
    return Scene(WIDTH, _BOARD + 20, (Group(tuple(shapes), 0, 2),))


def shields_scene() -> Scene:
    shapes: list[Shape] = []
    for index, (name, shield) in enumerate(SHIELDS.items()):
        x, y = (index % 3 + 0.5) * WIDTH / 3, 20 + index // 3 * 60
        shapes += [Group(shield, x, y), _text(x, y + 28, name)]
    return Scene(WIDTH, 122, tuple(shapes))


def colors_scene(style: Style) -> Scene:
    shapes: list[Shape] = []
    for index, color in enumerate(COLORS):
        x = (index + 0.5) * WIDTH / len(COLORS)
        swatch = Rect(*box_around((x, 18), 28), fill=style.fill(color), stroke=OUTLINE, opacity=_TINT)
        shapes += [swatch, _text(x, 18, color, bold=True), _text(x, 43, color.word)]
    return Scene(WIDTH, 56, tuple(shapes))


def icc_scene(cursor: Move, style: Style) -> Scene:
    """The ICC as the screen has it, large enough for a coin to serve as its cursor."""
    side = ICC * _ICC_SCALE
    shapes: list[Shape] = [Group((icc(cursor, False, style),), WIDTH - side - 2, 22, _ICC_SCALE)]
    for index, color in enumerate(COLORS):
        at = (index + 0.5) * side / len(COLORS)
        shapes.append(_text(WIDTH - side + at, 10, color.word))
        shapes.append(Text(WIDTH - side - 6, 22 + at, color.word, SMALL_PRINT, OUTLINE, "end"))
    return Scene(WIDTH, side + 28, tuple(shapes))


def cursor_scene(before: Move, after: Move) -> Scene:
    shapes: list[Shape] = []
    for left, cursor, when in ((20, before, "Before"), (_ICC_LEFT - 20, after, "After")):
        shapes += [_text(left + 2.5 * _CELL_WIDTH, 9, when), Group((_small_icc(cursor, Rules()),), left, 20)]
    return Scene(WIDTH, 5 * _CELL_HEIGHT + 26, tuple(shapes))
