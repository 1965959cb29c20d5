"""The pentagon as a scene."""

import math
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from venables.common.drawing.look import Look
from venables.common.drawing.scene import (
    OUTLINE,
    WHITE,
    Circle,
    Group,
    Point,
    Polygon,
    Reused,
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
_PITCH, _WIDE_PITCH, _MARBLE_RADIUS = 15, 20, 6.6
_OUTER_RING, _INNER_RING = 1, 5
_SIDES = 5
_STANDARD = Look()
_RING_FILLS = ("#f6f3ec", "#ebe6da")


def _corner(number: int, radius: float) -> Point:
    angle = 2 * math.pi * number / _SIDES
    return _MIDDLE[0] + radius * math.sin(angle), _MIDDLE[1] - radius * math.cos(angle)


@cache
def outline(tile: int) -> tuple[Point, ...]:
    """The outer edge clockwise, then the inner edge back."""
    if tile == CENTER:
        return tuple(_corner(number, _RADII[-1]) for number in range(_SIDES))
    start, end = (_SIDES * share for share in span(tile))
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


def token_spot(state: State) -> Point:
    """Where the token of the player to move stands."""
    tile = state.tokens[state.seat]
    return middle(tile) if tile >= 0 else home_spot(state.colors[state.seat])


def _row(tile: int, depth: float, count: int, pitch: float) -> list[Point]:
    """Spots along a tile, `depth` of the way from its outer edge to its inner one."""
    a, b, c, d = outline(tile)
    start, end = between(a, d, depth), between(b, c, depth)
    step = pitch / math.dist(start, end)
    return [between(start, end, 0.5 + (index - (count - 1) / 2) * step) for index in range(count)]


def has_room_for_large_name(tile: int) -> bool:
    """An outer tile is long enough to have one beside its marbles. On the others it covers them."""
    return RINGS[tile] == _OUTER_RING


def large_name_spot(tile: int) -> Point:
    return _row(tile, 0.5, 2, 7 * _WIDE_PITCH)[0] if has_room_for_large_name(tile) else middle(tile)


def _marble(
    at: Point, letter: str, look: Look, label: str = "", radius: float = _MARBLE_RADIUS, role: str = "marble"
) -> Group:
    disc = Circle(0, 0, radius, fill=look.fill(letter), stroke=OUTLINE, stroke_width=0.9)
    lettering = Text(0, 0, label or look.lettering(letter), 8.5, look.letter_color(letter), bold=True)
    return Group((disc, lettering), *at, role=role)


def _notch(at: Point, letter: str, look: Look, size: float = 5.6) -> Group:
    corners = star_points((0, 0), 2, size + 1, size + 1)
    diamond = Polygon(corners, fill=look.fill(letter), stroke="#6b6f76", stroke_width=0.5)
    lettering = Text(0, 0, look.lettering(letter), size * 1.15, look.letter_color(letter))
    return Group((diamond, lettering), *at, role="notch")


def _token(at: Point, letter: str, army: str, look: Look) -> Group:
    rim = Polygon(star_points((0, 0), 8, 14.5, 11.5), fill=OUTLINE, stroke=WHITE, stroke_width=1)
    label = Text(0, 0, letter + army, 9 if len(army) < 2 else 8, look.letter_color(letter), bold=True)
    return Group((rim, Circle(0, 0, 10.3, fill=look.fill(letter)), label), *at, role="token")


def _holder(state: State, tile: int) -> str | None:
    seat = state.tokens.index(tile) if tile in state.tokens else state.claimant(tile)
    return None if seat is None else state.letters[seat]


def _mover(state: State, look: Look) -> Group:
    """A heavy frame in the mover's color, round its tile or its start area."""
    tile, edges = state.tokens[state.seat], ((OUTLINE, 7.0), (look.fill(state.letters[state.seat]), 4.0))
    if tile < 0:
        return Group((Circle(*token_spot(state), 28, stroke=OUTLINE, stroke_width=3),), role="mover")
    frames = (Polygon(outline(tile), stroke=color, stroke_width=width) for color, width in edges)
    return Group(tuple(frames), role="mover")


@lru_cache(maxsize=1024)
def _tile(
    tile: int, notches: str, marbles: str, holder: str | None, has_token: bool, role: str, look: Look
) -> Group:
    """The `holder` is a color's letter. Few tiles change from one repaint to the next."""
    shapes: list[Shape] = []
    if holder is None and all(marbles.count(letter) <= notches.count(letter) for letter in marbles):
        slots = len(notches) + 1
        if RINGS[tile] == _OUTER_RING:
            name_at, *spots = _row(tile, 0.5, slots, _WIDE_PITCH)
        else:
            # The innermost tiles narrow so fast that their outer row must be the longer one.
            outer = slots // 2 + 1 if RINGS[tile] == _INNER_RING else math.ceil(slots / 2)
            name_at, *spots = _row(tile, 0.28, outer, _PITCH) + _row(tile, 0.73, slots - outer, _PITCH)
        for index, (at, letter) in enumerate(zip(spots, notches, strict=True)):
            filled = notches[:index].count(letter) < marbles.count(letter)
            shapes.append(_marble(at, letter, look) if filled else _notch(at, letter, look))
    else:
        # Marbles that fit no notches become one counter, and the notches move up to make room.
        if RINGS[tile] == _OUTER_RING:
            name_at, *spots, _, counter_at = _row(tile, 0.5, 6, 15)
        else:
            spots, (name_at, counter_at) = _row(tile, 0.17, len(notches), 10), _row(tile, 0.66, 2, 23)
        shapes += [_notch(at, letter, look, 4) for at, letter in zip(spots, notches, strict=True)]
        if holder is not None:
            tint = Polygon(outline(tile), fill=look.fill(holder), opacity=0.4)
            shapes.insert(0, Group((tint,), role="held"))
        if holder is not None and has_token:
            shapes.append(_token(counter_at, holder, str(len(marbles)), look))
        else:
            kind = "leftover" if holder is None else "claim"
            shapes.append(_marble(counter_at, marbles[0], look, f"{marbles[0]}{len(marbles)}", 9.5, kind))
    return Reused((*shapes, Text(*name_at, NAMES[tile], 8.5, "#33363b", bold=True)), role=role)


@cache
def _floor() -> Group:
    tiles = (
        Polygon(outline(tile), fill=_RING_FILLS[RINGS[tile] % 2], stroke="#55595f", stroke_width=1)
        for tile in range(len(NAMES))
    )
    return Reused(tuple(tiles))


def _center(state: State, look: Look) -> list[Shape]:
    x, y = _MIDDLE
    name = Text(x, y - 31, NAMES[CENTER], 9, "#33363b", bold=True)
    count = len(state.marbles[CENTER])
    if CENTER in state.tokens:
        return [name, _token(_MIDDLE, state.letters[state.tokens.index(CENTER)], str(count), look)]
    if not count:
        return [name]
    heap = Circle(x, y + 3, 19, fill="#70757d", stroke=OUTLINE)
    return [name, Group((heap, Text(x, y + 3, str(count), 16, WHITE, bold=True)), role="neutral")]


def _home(state: State, color: str, look: Look) -> Group:
    letter = LETTERS[color]
    count = state.homes[letter]
    shapes: list[Shape] = [Circle(0, 0, 24, fill=WHITE, stroke=look.fill(letter), stroke_width=5)]
    shapes += [Circle(0, 0, 26.5, stroke=OUTLINE)] if look.is_gray else []
    if color in state.colors and state.tokens[state.colors.index(color)] == HOME:
        shapes.append(Group((_token((0, 0), letter, str(count or ""), look),), scale=1.3))
    else:
        shapes.append(Text(0, -7 if count else 0, color, 10, OUTLINE))
        shapes.append(Group((Text(0, 7, str(count or ""), 12, OUTLINE, bold=True),), role="at-home"))
    return Group(tuple(shapes), *home_spot(color), role="home")


def whereabouts(tile: int) -> str:
    if tile == HOME:
        return "at home"
    return f"on {NAMES[tile]}" if tile >= 0 else "out"


def board_scene(
    state: State, look: Look = _STANDARD, above: Sequence[Shape] = (), in_focus: Collection[int] | None = None
) -> Scene:
    """With tiles `in_focus`, the mover's token stands out, and the other tiles that nobody holds recede."""
    contents = _center(state, look)
    for tile, notches in enumerate(layout_of(state.board)):
        holder = _holder(state, tile)
        role = "far" if in_focus is not None and tile not in in_focus and holder is None else ""
        contents.append(_tile(tile, notches, state.marbles[tile], holder, tile in state.tokens, role, look))
    if in_focus is not None:
        above = [_mover(state, look), *above]
    homes = (_home(state, color, look) for color in COLORS)
    places = ", ".join(
        f"{color} {whereabouts(tile)}" for color, tile in zip(state.colors, state.tokens, strict=True)
    )
    hidden = {"aria-hidden": "true"}
    layers = (Group((_floor(), *contents), attributes=hidden), *above, Group(tuple(homes), attributes=hidden))
    return Scene(WIDTH, HEIGHT, layers, f"The Tirnoval board. Tokens: {places or 'none'}.")


def target_mark(tile: int) -> Polygon:
    return Polygon(outline(tile), stroke="#ff8a00", stroke_width=4)


def key(look: Look) -> Group:
    """What the symbols mean, in the two empty corners beside the pentagon's tip."""
    entries = (
        (14, 16, _marble((0, 0), "G", look), "a marble"),
        (14, 40, _notch((0, 0), "G", look), "an empty notch"),
        (WIDTH - 170, 16, _token((0, 0), "G", "3", look), "a token, army of 3"),
        (WIDTH - 170, 44, _marble((0, 0), "G", look, "G2", 9.5), "a claim of 2 marbles"),
    )
    rows = []
    for x, y, symbol, words in entries:
        rows.append(Group((*symbol.shapes, Text(20, 0, words, 13, anchor="start")), x, y))
    return Group(tuple(rows), role="key")
