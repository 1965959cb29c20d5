"""Pictures of the game's parts: the shields, the colors and the ICC."""

from venables.classic.drawing.icc import CELL, CURSOR_BLUE, ICC, cursor_step, icc, icon
from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.engine.board import COLORS
from venables.classic.engine.icc import Move
from venables.common.drawing.scene import OUTLINE, WHITE, Group, Rect, Scene, Shape, Text, box_around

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


def icc_plate(cursor: Move, style: Style) -> Scene:
    """The ICC, and a key to its parts."""
    labels: list[Shape] = [
        Text(ICC / 2, -28, "to color", 11.5, bold=True),
        Text(-8, -11, "from", 11.5, anchor="end", bold=True),
    ]
    for index, color in enumerate(COLORS):
        at = (index + 0.5) * CELL
        labels += [Text(at, -11, color.word, 11), Text(-8, at, color.word, 11, anchor="end")]
    description = f"The ICC, with its cursor on {cursor.words}."
    grid = Scene(390, 366, (Group((icc(cursor, False, style), *labels), 76, 58, 1.34),), description)
    key = _icc_key(style)
    return Scene(
        WIDTH, 372, (grid.placed(0, 0), key.placed(grid.width, 100)), description, "pair", (grid, key)
    )


def _icc_key(style: Style) -> Scene:
    def cell(fill: str) -> tuple[Shape, ...]:
        return (Rect(*box_around((0, 0), CELL - 8), fill=fill, stroke=OUTLINE),)

    entries = (
        (cell(CURSOR_BLUE), "The light blue rectangle", "is where the cursor stands."),
        (cell(WHITE), "The rest of the cross", "shows the moves on offer."),
        (icon(Move.GB, style), "An icon is a move", "from its arrow to its circle."),
    )
    rows = []
    for index, (sample, name, meaning) in enumerate(entries):
        words = Text(32, -9, name, 14, anchor="start", bold=True), Text(32, 10, meaning, 14, anchor="start")
        rows.append(Group((Group(sample, scale=1.25), *words), 30, 34 + 64 * index))
    return Scene(260, 196, tuple(rows), " ".join(f"{name} {meaning}" for _, name, meaning in entries))


def cursor_plate(before: Move, after: Move, style: Style) -> Scene:
    """Two panels, one above the other: the cursor before a step, and after it."""

    def panel(title: str, cursor: Move, *marks: Shape) -> Scene:
        heading = f"{title}: {cursor.words}"
        shapes = Text(ICC / 2, -14, heading, bold=True), icc(cursor, False, style), *marks
        return Scene(ICC + 20, ICC + 42, (Group(shapes, 10, 34),), heading)

    upper, lower = panel("Before", before), panel("After", after, cursor_step(before, after))
    description = f"The cursor steps from {before.words} to {after.words}."
    placed = upper.placed(50, 0), lower.placed(50, upper.height)
    return Scene(ICC + 120, 2 * ICC + 88, placed, description, "pair", (upper, lower))
