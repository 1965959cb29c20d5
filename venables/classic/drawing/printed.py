"""The parts of a compact picture. Every letter is large, and nothing depends on color."""

from venables.classic.drawing.board import COMPACT_SCALE, shield_of
from venables.classic.drawing.icc import CURSOR_BLUE, ICC, cell_box, cell_center, icc
from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.drawing.turn import Turn, turn_route
from venables.classic.engine.board import COLORS
from venables.classic.engine.icc import CURSOR_STEPS, MOVES, Move
from venables.classic.engine.position import Position
from venables.classic.engine.rulebook import outcome_of
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side
from venables.common.drawing.scene import (
    OUTLINE,
    SMALL_PRINT,
    WHITE,
    Group,
    Rect,
    Scene,
    Shape,
    Text,
    box_around,
)
from venables.common.words import counted

WIDTH = 362
_SMALL_ICC = 135
_ICC_LEFT = WIDTH - _SMALL_ICC - 2
_GRAY = "#d9dbdf"
# At this scale the letters on the ICC's icons are as large as the text.
_ICC_SCALE = 1.4


def _text(x: float, y: float, words: str, *, bold: bool = False) -> Text:
    return Text(x, y, words, SMALL_PRINT, OUTLINE, bold=bold)


def _small_icc(cursor: Move, rules: Rules, *on_top: Shape) -> Group:
    """Its cells have letters in place of icons. What goes `on_top` is drawn as for the screen's ICC."""
    arms, shapes = CURSOR_STEPS[rules.icc_wraps][cursor].values(), list[Shape]()
    for move in sorted(MOVES, key=lambda move: (move == cursor, move in arms)):
        if move == cursor:
            shapes.append(Rect(*cell_box(move), fill=CURSOR_BLUE, stroke=OUTLINE, stroke_width=4.5))
        elif move in arms:
            shapes.append(Rect(*cell_box(move), fill=WHITE, stroke=OUTLINE, stroke_width=1.8))
        else:
            shapes.append(Rect(*cell_box(move), fill=_GRAY, stroke=WHITE, stroke_width=1))
    names = (Text(*cell_center(move), move, SMALL_PRINT * ICC / _SMALL_ICC, OUTLINE) for move in MOVES)
    return Group((*shapes, *on_top, *names), scale=_SMALL_ICC / ICC)


def team_label(side: Side, style: Style, words: str, *, bold: bool) -> Group:
    """One of the side's pieces, and words beside it."""
    piece = Group(shield_of(side, style), 10, 0, 0.8 * COMPACT_SCALE)
    return Group((piece, Text(24, 0, words, SMALL_PRINT, OUTLINE, "start", bold=bold)))


def beside_icc(board: Scene, position: Position, rules: Rules, style: Style, turn: Turn) -> Scene:
    """A compact board beside the mover's ICC, with the route of the `turn` that follows."""
    side, route = position.to_move, [turn_route(turn, style)] if len(turn) > 1 else []
    activity = "is to move"
    if turn:
        activity = f"plays {turn[0].move if len(turn) == 1 else counted(len(turn), 'move')}"
    elif outcome := outcome_of(position, rules):
        activity = {"draw": "has drawn", side.value: "has won"}.get(outcome.result, "has lost")
    beside = (
        Group((_small_icc(position.cursor, rules, *route),), 0, 5),
        Group((team_label(side, style, style.shields.of(side), bold=True),), 0, _SMALL_ICC + 22),
        Text(24, _SMALL_ICC + 40, activity, SMALL_PRINT, OUTLINE, "start"),
        Group((team_label(side.other, style, style.shields.of(side.other), bold=False),), 0, _SMALL_ICC + 64),
    )
    return Scene(WIDTH, board.height, (*board.shapes, Group(beside, _ICC_LEFT, 0)))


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
        swatch = Rect(*box_around((x, 18), 28), fill=style.square_fill(color), stroke=OUTLINE)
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
        shapes += [_text(left + _SMALL_ICC / 2, 9, when), Group((_small_icc(cursor, Rules()),), left, 20)]
    return Scene(WIDTH, _SMALL_ICC + 26, tuple(shapes))
