"""Pictures of the game's parts: the shields, the colors and the ICC."""

from venables.classic.drawing.icc import CELL, ICC, cell_center, cursor_step, icc, icon
from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.engine.board import COLORS
from venables.classic.engine.icc import Move
from venables.common.drawing.scene import INK, OUTLINE, Circle, Group, Line, Point, Rect, Scene, Shape, Text

WIDTH = 650
_ITEM = 108


def _row(items: list[Scene], description: str) -> Scene:
    left = (WIDTH - sum(item.width for item in items)) / 2
    placed = tuple(item.placed(left + index * item.width, 0) for index, item in enumerate(items))
    return Scene(WIDTH, items[0].height, placed, description, "row", tuple(items))


def shields_plate() -> Scene:
    items = []
    for name, shield in SHIELDS.items():
        sample = Group(shield, _ITEM / 2, 56, 2.3, role="shield")
        items.append(Scene(_ITEM, 140, (sample, Text(_ITEM / 2, 118, name, 13)), name))
    return _row(items, f"Shields: {', '.join(SHIELDS)}.")


def colors_plate(style: Style) -> Scene:
    items = []
    for color in COLORS:
        letter = Text(0, 0, color if style.letters else "", 26, style.letter_color(color), bold=True)
        swatch = Rect(-38, -38, 76, 76, fill=style.fill(color), stroke=OUTLINE, stroke_width=1.5)
        sample = Group((swatch, letter, Text(0, 56, color.word)), _ITEM / 2, 54, role="color")
        items.append(Scene(_ITEM, 132, (sample,), color.word))
    return _row(items, f"Colors: {', '.join(color.word for color in COLORS)}.")


def _callout(start: Point, end: Point, *lines: str) -> Group:
    words = (
        Text(end[0] + 6, end[1] + 15 * i, line, 11.5, anchor="start", bold=not i)
        for i, line in enumerate(lines)
    )
    return Group((Line((start, end), stroke=INK), Circle(*start, 2, fill=INK), *words))


def icc_plate(cursor: Move, style: Style) -> Scene:
    """The ICC with its parts named."""
    x, y = cell_center(cursor)
    labels: list[Shape] = [
        Text(ICC / 2, -28, "to color", 11.5, bold=True),
        Text(-8, -11, "from", 11.5, anchor="end", bold=True),
    ]
    for index, color in enumerate(COLORS):
        at = (index + 0.5) * CELL
        labels += [Text(at, -11, color.word, 10.5), Text(-8, at, color.word, 10.5, anchor="end")]
    callouts = (
        _callout((x + 17, 6), (ICC + 14, 6), "The cross", "shows the moves on offer"),
        _callout(
            (x + 16, y + 17), (ICC + 14, y + 17), "The light blue rectangle", "is where the cursor stands"
        ),
        Group(icon(Move.GB, style), ICC + 100, 160, 2.2),
        Text(ICC + 96, 198, "arrow: from", 11.5, anchor="end"),
        Text(ICC + 106, 198, "circle: to", 11.5, anchor="start"),
    )
    drawing = Group((icc(cursor, False, style), *labels, *callouts), 84, 62, 1.34)
    return Scene(WIDTH, 372, (drawing,), f"The ICC, with its cursor on {cursor.words}.")


def cursor_plate(before: Move, after: Move, style: Style) -> Scene:
    """Two panels, one above the other: the cursor before a step, and after it."""
    upper = (Text(ICC / 2, -14, f"Before: {before.words}", bold=True), icc(before, False, style))
    lower = (
        Text(ICC / 2, -14, f"After: {after.words}", bold=True),
        icc(after, False, style),
        cursor_step(before, after),
    )
    panels = (Group(upper, 60, 34), Group(lower, 60, ICC + 76))
    return Scene(ICC + 120, 2 * ICC + 88, panels, f"The cursor steps from {before.words} to {after.words}.")
