"""A marked turn on the board."""

from collections.abc import Sequence

from venables.common.drawing.scene import OUTLINE, WHITE, Circle, Group, Polygon, Text
from venables.common.judgement import Judgement
from venables.tirnoval.drawing.board import outline
from venables.tirnoval.engine.board import parse_tile
from venables.tirnoval.engine.course import PlayedPhase

_PLAYED, _BETTER = ("?", "#b3001b"), ("!", "#17692f")
SLIP_KEY = "On the board, ? marks the tile that was attacked, and ! the better one."


def slip_marks(turn: Sequence[PlayedPhase], judged: Judgement) -> Group:
    """The tile that was attacked, and the better one. Each has a sign, so that color is not the only cue."""
    played = next(step.choice for step in turn if step.before.phase == "target")
    better = [_framed(parse_tile(tile), *_BETTER) for tile in judged.better if isinstance(tile, str)]
    return Group((_framed(parse_tile(played), *_PLAYED), *better) if better else (), role="slip")


def _framed(tile: int, sign: str, color: str) -> Group:
    (x, y), (next_x, next_y), *_ = outline(tile)
    badge = Circle(0, 0, 8, fill=color, stroke=OUTLINE), Text(0, 0, sign, 12, WHITE, bold=True)
    frame = Polygon(outline(tile), stroke=color, stroke_width=4)
    return Group((frame, Group(badge, (x + next_x) / 2, (y + next_y) / 2)))
