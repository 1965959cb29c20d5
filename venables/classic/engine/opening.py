"""Dealing a random opening."""

from venables.classic.engine.board import COLORS, NEIGHBORS, SQUARE_INDEX, SQUARES, Board
from venables.classic.engine.icc import MOVES
from venables.classic.engine.lines import Lines
from venables.classic.engine.position import Position, turn_start
from venables.classic.engine.rulebook import as_opening
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import BySide, Side
from venables.common.runs.seeds import OPENING, Stream

# For each square, the earlier squares with which it shares a side-neighbor. There are at most four,
# so one of the five colors is always left.
RIVALS = {
    square: {
        rival
        for neighbor in NEIGHBORS[False][square]
        for rival in NEIGHBORS[False][neighbor]
        if SQUARE_INDEX[rival] < SQUARE_INDEX[square]
    }
    for square in SQUARES
}

# A fair deal has no double capture in so many lines. Large teams may seldom get one, so the last try stands.
FAIR_DEAL_NODES, DOUBLE, MOST_DEALS = 20_000, 2, 100


def deal(seed: int, index: int, rules: Rules) -> Position:
    """Opening number `index` of a seed. Stored results depend on it, so it must never change."""
    stream = Stream(seed, index, OPENING)
    for _ in range(MOST_DEALS):
        position = _next_deal(stream, rules)
        if not rules.fair_deal or not _offers_a_double(position, rules):
            break
    return as_opening(position, rules)


def _offers_a_double(position: Position, rules: Rules) -> bool:
    lines = Lines(position, rules.without_house_rules(), FAIR_DEAL_NODES)
    return any(len(line.effect.captured) >= DOUBLE for line in lines)


def _next_deal(stream: Stream, rules: Rules) -> Position:
    colors: dict[str, str] = {}
    for square in SQUARES:
        banned = {colors[rival] for rival in RIVALS[square]} if rules.coloring == "distinct" else set()
        allowed = [color for color in COLORS if color not in banned]
        colors[square] = allowed[stream.below(len(allowed))]

    cursors = BySide(MOVES[stream.below(len(MOVES))], MOVES[stream.below(len(MOVES))])

    placed: list[int] = []
    while len(placed) < 2 * rules.pieces:
        if (spot := stream.below(len(SQUARES))) not in placed:
            placed.append(spot)
    first, second = (tuple(SQUARES[spot] for spot in sorted(placed[side::2])) for side in (0, 1))

    return turn_start(Board.from_colors(colors), BySide(first, second), cursors, Side.FIRST)
