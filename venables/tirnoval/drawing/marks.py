"""What is drawn over the pentagon: an author's arrows and marks, and a marked turn."""

import math
from collections.abc import Sequence
from itertools import pairwise

from venables.common.drawing.annotations import Annotations, annotations, label_at
from venables.common.drawing.look import Look
from venables.common.drawing.scene import (
    OUTLINE,
    WHITE,
    Circle,
    Group,
    Point,
    Polygon,
    Shape,
    Text,
    arrow,
    between,
)
from venables.common.judgement import Judgement
from venables.tirnoval.drawing.board import WIDTH, home_spot, middle, outline
from venables.tirnoval.engine.board import COLORS, GATES, NAMES, contacts, parse_tile
from venables.tirnoval.engine.course import PlayedPhase

_PLAYED, _BETTER = ("?", "#b3001b"), ("!", "#17692f")
SLIP_KEY = "On the board, ? marks the tile that was attacked, and ! the better one."


def tile_annotations(arrows: object, marks: object) -> Annotations:
    """A color stands for its start area."""

    def place(name: object) -> str:
        color = str(name).strip().lower()
        return color if color in COLORS else NAMES[parse_tile(name)]

    return annotations(arrows, marks, place, "1D-2N")


def own_marks(own: Annotations, look: Look, label_size: float = 12) -> Group:
    frame = ((WHITE, 7), (OUTLINE, 4)) if look.is_gray else ((OUTLINE, 5.5), ("#ff8a00", 2.5))
    shapes: list[Shape] = []
    labels = []
    for place, label in own.marks:
        if place in COLORS:
            shapes += [
                Circle(*home_spot(place), 28, stroke=color, stroke_width=width) for color, width in frame
            ]
        else:
            shapes += [
                Polygon(outline(parse_tile(place)), stroke=color, stroke_width=width)
                for color, width in frame
            ]
        labels.append(label_at(_edge_of(place), label, label_size, WIDTH))
    for stops, label in own.arrows:
        shapes += [_arrow(*leg, look) for leg in pairwise(stops)]
        x, y = between(_spot(stops[0]), _spot(stops[1]), 0.5)
        labels.append(label_at((x, y - 16), label, label_size, WIDTH))
    return Group((*shapes, *labels), role="path")


def _spot(place: str) -> Point:
    return home_spot(place) if place in COLORS else middle(parse_tile(place))


def _edge_of(place: str) -> Point:
    """The middle of its outer edge, which is clear of the marbles."""
    if place in COLORS:
        return home_spot(place)[0], home_spot(place)[1] - 28
    first, second, *_ = outline(parse_tile(place))
    return between(first, second, 0.5)


def _touch(one: str, other: str) -> bool:
    if other in COLORS:
        return one not in COLORS and _touch(other, one)
    return bool((GATES[one] if one in COLORS else contacts(False)[parse_tile(one)]) >> parse_tile(other) & 1)


def _arrow(origin: str, target: str, look: Look) -> Group:
    """Between neighbors it is short, and leaves the tiles' contents in view."""
    start, end = _spot(origin), _spot(target)
    reach = 15 / math.dist(start, end) if _touch(origin, target) else 0.68  # most of the way, once scaled
    tail, tip = between(start, end, 0.5 - reach), between(start, end, 0.5 + reach)
    shape = arrow((0, 0), (tip[0] - tail[0], tip[1] - tail[1]), *((OUTLINE, WHITE) if look.is_gray else ()))
    return Group((shape,), *between(tail, tip, 0.17), scale=0.66)


def slip_marks(turn: Sequence[PlayedPhase], judged: Judgement) -> Group:
    """The tile that was attacked, and the better one. Each has a sign, so that color is not the only cue."""
    played = next(step.choice for step in turn if step.before.phase == "target")
    better = [_framed(tile, *_BETTER) for tile in judged.better if isinstance(tile, str)]
    return Group((_framed(str(played), *_PLAYED), *better) if better else (), role="slip")


def _framed(tile: str, sign: str, color: str) -> Group:
    badge = Circle(0, 0, 8, fill=color, stroke=OUTLINE), Text(0, 0, sign, 12, WHITE, bold=True)
    return Group(
        (Polygon(outline(parse_tile(tile)), stroke=color, stroke_width=4), Group(badge, *_edge_of(tile)))
    )
