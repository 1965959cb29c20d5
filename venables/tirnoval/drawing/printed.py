"""A map of the board for a handout: large names on the tiles that matter, and no marbles."""

from collections.abc import Collection

from venables.common.drawing.annotations import NO_ANNOTATIONS, Annotations
from venables.common.drawing.look import Look
from venables.common.drawing.scene import (
    OUTLINE,
    SMALL_PRINT,
    WHITE,
    Circle,
    Group,
    Polygon,
    Scene,
    Shape,
    Text,
)
from venables.tirnoval.drawing.board import HEIGHT, WIDTH, home_spot, middle, outline
from venables.tirnoval.drawing.marks import own_marks
from venables.tirnoval.engine.board import NAMES
from venables.tirnoval.engine.state import HOME, OUT, State

_TINT = 0.45


def map_scene(
    state: State,
    look: Look,
    named: Collection[int],
    width: float = 290,
    *,
    is_marked: bool = True,
    own: Annotations = NO_ANNOTATIONS,
) -> Scene:
    """The `named` tiles are framed if it `is_marked`. A token is a black disc, and a claim a bare letter."""
    scale = width / WIDTH
    size = SMALL_PRINT / scale
    shapes: list[Shape] = [
        Polygon(outline(tile), stroke="#8a8f97", stroke_width=1.2) for tile in range(len(NAMES))
    ]
    for tile in range(len(NAMES)):
        if (claimant := state.claimant(tile)) is not None:
            letter = state.letters[claimant]
            shapes.append(Polygon(outline(tile), fill=look.fill(letter), opacity=_TINT))
            if tile not in named:
                shapes.append(Text(*middle(tile), look.lettering(letter), size, OUTLINE))
    if is_marked:
        shapes += [Polygon(outline(tile), stroke=OUTLINE, stroke_width=3) for tile in named]
    shapes.append(own_marks(own, look, size))
    shapes += [Text(*middle(tile), NAMES[tile], size, OUTLINE) for tile in named if tile not in state.tokens]
    for color, letter, tile in zip(state.colors, state.letters, state.tokens, strict=True):
        if tile != OUT:
            at = home_spot(color) if tile == HOME else middle(tile)
            shapes += [Circle(*at, 0.68 * size, fill=OUTLINE), Text(*at, letter, size, WHITE, bold=True)]
    return Scene(width, HEIGHT * scale, (Group(tuple(shapes), scale=scale),))
