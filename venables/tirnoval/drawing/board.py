"""The pentagon as a scene."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from venables.classic.drawing.marks import arrow
from venables.classic.drawing.style import Style
from venables.classic.engine.board import Color
from venables.common.drawing.scene import (
    OUTLINE,
    WHITE,
    Circle,
    Group,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
    between,
    star_points,
)
from venables.tirnoval.engine.board import CENTER, COLORS, LETTERS, NAMES, RINGS, layout_of, span
from venables.tirnoval.engine.state import HOME, State

WIDTH, HEIGHT = 590, 558
_MIDDLE = (WIDTH / 2, 304)
# From the middle to the corners of each ring's outer edge, and last of the center.
_RADII = (262, 230, 186, 142, 98, 50)
_PITCH, _MARBLE = 15, 6.6
_STANDARD = Style()
_RING_FILLS = ("#f6f3ec", "#ebe6da")


def _corner(number: int, radius: float) -> Point:
    angle = 2 * math.pi * number / 5
    return _MIDDLE[0] + radius * math.sin(angle), _MIDDLE[1] - radius * math.cos(angle)


@cache
def outline(tile: int) -> tuple[Point, ...]:
    """The outer edge clockwise, then the inner edge back."""
    if tile == CENTER:
        return tuple(_corner(number, _RADII[-1]) for number in range(5))
    start, end = (5 * share for share in span(tile))
    side = int(start)
    outer, inner = (
        [between(_corner(side, radius), _corner(side + 1, radius), float(at - side)) for at in (start, end)]
        for radius in _RADII[RINGS[tile] - 1 : RINGS[tile] + 1]
    )
    return (*outer, *reversed(inner))


def middle(tile: int) -> Point:
    points = outline(tile)
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def home_spot(color: str) -> Point:
    return _corner(COLORS.index(color), _RADII[0] + 14)


def _row(tile: int, depth: float, count: int, pitch: float) -> list[Point]:
    """Spots along a tile, `depth` of the way from its outer edge to its inner one."""
    a, b, c, d = outline(tile)
    start, end = between(a, d, depth), between(b, c, depth)
    step = pitch / math.dist(start, end)
    return [between(start, end, 0.5 + (index - (count - 1) / 2) * step) for index in range(count)]


def _marble(
    at: Point, letter: str, style: Style, label: str = "", radius: float = _MARBLE, role: str = "marble"
) -> Group:
    color = Color(letter)
    disc = Circle(0, 0, radius, fill=style.fill(color), stroke=OUTLINE, stroke_width=0.9)
    return Group(
        (disc, Text(0, 0, label or letter * style.letters, 8.5, style.letter_color(color), bold=True)),
        *at,
        role=role,
    )


def _notch(at: Point, letter: str, style: Style, size: float = 5.6) -> Group:
    color = Color(letter)
    diamond = Polygon(
        star_points((0, 0), 2, size + 1, size + 1), fill=style.fill(color), stroke="#6b6f76", stroke_width=0.5
    )
    return Group(
        (diamond, Text(0, 0, letter * style.letters, size * 1.15, style.letter_color(color))),
        *at,
        role="notch",
    )


def _token(at: Point, letter: str, army: str, style: Style) -> Group:
    color = Color(letter)
    rim = Polygon(star_points((0, 0), 8, 14.5, 11.5), fill=OUTLINE, stroke=WHITE, stroke_width=1)
    label = Text(0, 0, letter + army, 9 if len(army) < 2 else 8, style.letter_color(color), bold=True)
    return Group((rim, Circle(0, 0, 10.3, fill=style.fill(color)), label), *at, role="token")


def _tile(state: State, tile: int, style: Style) -> list[Shape]:
    notches, marbles = layout_of(state.board)[tile], state.marbles[tile]
    holder = state.tokens.index(tile) if tile in state.tokens else state.claimant(tile)
    shapes: list[Shape] = []
    if holder is None and all(marbles.count(letter) <= notches.count(letter) for letter in marbles):
        slots = len(notches) + 1
        outer = slots if RINGS[tile] == 1 else (slots + 1 + (RINGS[tile] == 5)) // 2
        name_at, *spots = _row(tile, 0.5 if outer == slots else 0.28, outer, _PITCH + 5 * (outer == slots))
        spots += _row(tile, 0.73, slots - outer, _PITCH)
        for index, (at, letter) in enumerate(zip(spots, notches, strict=True)):
            filled = notches[:index].count(letter) < marbles.count(letter)
            shapes.append(_marble(at, letter, style) if filled else _notch(at, letter, style))
    else:
        # Marbles that fit no notches become one counter, and the notches move up to make room.
        if RINGS[tile] == 1:
            name_at, *spots, _, counter_at = _row(tile, 0.5, 6, 15)
        else:
            spots, (name_at, counter_at) = _row(tile, 0.17, len(notches), 10), _row(tile, 0.66, 2, 23)
        shapes += [_notch(at, letter, style, 4) for at, letter in zip(spots, notches, strict=True)]
        if holder is not None:
            tint = Polygon(outline(tile), fill=style.fill(Color(state.letters[holder])), opacity=0.4)
            shapes.insert(0, Group((tint,), role="held"))
        if holder is not None and tile in state.tokens:
            shapes.append(_token(counter_at, state.letters[holder], str(len(marbles)), style))
        else:
            role = "leftover" if holder is None else "claim"
            shapes.append(_marble(counter_at, marbles[0], style, f"{marbles[0]}{len(marbles)}", 9.5, role))
    return [*shapes, Text(*name_at, NAMES[tile], 8.5, "#33363b", bold=True)]


def _center(state: State, style: Style) -> list[Shape]:
    x, y = _MIDDLE
    name = Text(x, y - 31, "6", 9, "#33363b", bold=True)
    if CENTER in state.tokens:
        return [
            name,
            _token(
                _MIDDLE, state.letters[state.tokens.index(CENTER)], str(len(state.marbles[CENTER])), style
            ),
        ]
    if not (count := len(state.marbles[CENTER])):
        return [name]
    heap = Circle(x, y + 3, 19, fill="#70757d", stroke=OUTLINE)
    return [name, Group((heap, Text(x, y + 3, str(count), 16, WHITE, bold=True)), role="neutral")]


def _home(state: State, color: str, style: Style) -> Group:
    letter = LETTERS[color]
    count = state.homes[letter]
    shapes: list[Shape] = [Circle(0, 0, 24, fill=WHITE, stroke=style.fill(Color(letter)), stroke_width=5)]
    if color in state.colors and state.tokens[state.colors.index(color)] == HOME:
        shapes.append(Group((_token((0, 0), letter, str(count or ""), style),), scale=1.3))
    else:
        shapes.append(Text(0, -7 if count else 0, color, 10, OUTLINE))
        shapes.append(Text(0, 7, str(count or ""), 12, OUTLINE, bold=True))
    return Group(tuple(shapes), *home_spot(color), role="home")


def board_scene(state: State, style: Style = _STANDARD, above: Sequence[Shape] = ()) -> Scene:
    floor = [
        Polygon(outline(tile), fill=_RING_FILLS[RINGS[tile] % 2], stroke="#55595f", stroke_width=1)
        for tile in range(len(NAMES))
    ]
    contents = [Group(tuple(_tile(state, tile, style))) for tile in range(CENTER)] + _center(state, style)
    homes = (_home(state, color, style) for color in COLORS)
    places = ", ".join(
        f"{color} {'on ' + NAMES[tile] if tile >= 0 else 'at home' if tile == HOME else 'out'}"
        for color, tile in zip(state.colors, state.tokens, strict=True)
    )
    hidden = {"aria-hidden": "true"}
    layers = (Group((*floor, *contents), attributes=hidden), *above, Group(tuple(homes), attributes=hidden))
    return Scene(WIDTH, HEIGHT, layers, f"The Tirnoval board. Tokens: {places or 'none'}.")


def path_marks(color: str, tiles: Sequence[int]) -> Group:
    """Short arrows across each border, which leave the tiles' contents in view."""
    stops = [home_spot(color), *map(middle, tiles)]
    arrows = []
    for start, end in pairwise(stops):
        reach = 15 / math.dist(start, end)
        tail, tip = between(start, end, 0.5 - reach), between(start, end, 0.5 + reach)
        mark = arrow((0, 0), (tip[0] - tail[0], tip[1] - tail[1]))
        arrows.append(Group((mark,), *between(tail, tip, 0.17), scale=0.66))
    return Group(tuple(arrows), role="path")


def key(style: Style) -> Group:
    """What the symbols mean, in the two empty corners beside the pentagon's tip."""
    entries = (
        (14, 16, _marble((0, 0), "G", style), "a marble"),
        (14, 40, _notch((0, 0), "G", style), "an empty notch"),
        (WIDTH - 170, 16, _token((0, 0), "G", "3", style), "a token, army of 3"),
        (WIDTH - 170, 44, _marble((0, 0), "G", style, "G2", 9.5), "a claim of 2 marbles"),
    )
    return Group(
        tuple(
            Group((*symbol.shapes, Text(20, 0, words, 13, anchor="start")), x, y)
            for x, y, symbol, words in entries
        ),
        role="key",
    )
