"""The searching levels once more, in plain Python: for a browser, and to learn from.

Each takes a game, a source of chance and a budget of nodes, and returns the moves of its turn.
"""

from collections.abc import Callable
from random import Random

from venables.classic.engine.board import SQUARES, coordinates
from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import Move
from venables.classic.engine.position import squares_of
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.search import Line, TurnSearch

Moves = tuple[Move, ...]

WIN = 100
GRACE = 2_000  # further nodes for a search that has yet to see the turn end
NOISE = 4  # in steps of distance; it keeps two players from shuffling forever
SHORT_SIGHT, STROLL, STROLL_CHANCE = 3, 8, 0.25
OWN_TURN_SHARE, REPLY_SHARE = 4, 25
CANDIDATES = 18


def endings(game: Game, nodes: int, sight: int = GRACE) -> list[Line]:
    """The ways to end this turn, shortest first. It overruns `nodes` and `sight` only to find one."""
    shortest: dict[tuple[str, ...], Line] = {}
    for searched, line in enumerate(TurnSearch(game, nodes + GRACE)):
        if shortest and (searched >= nodes or len(line.moves) > sight):
            break
        if line.effect.reason not in TURN_GOES_ON:
            shortest.setdefault(squares_of(line.effect.trails), line)
    # If no end is in sight, go as far as the search did, and think again there.
    return list(shortest.values()) or [line]


def enemies_in(game: Game) -> tuple[str, ...]:
    return game.position.pieces.of(game.position.to_move.other)


def material(game: Game, line: Line) -> float:
    """The lead in pieces after a line. It counts for more as the pieces thin out."""
    own, enemies = len(line.effect.trails), len(enemies_in(game)) - len(line.effect.captured)
    if enemies == 0:
        return WIN + own
    return (own - enemies) + (own - enemies) / (own + enemies)


def steps_between(square: str, other: str) -> int:
    (file, rank), (other_file, other_rank) = coordinates(square), coordinates(other)
    return abs(file - other_file) + abs(rank - other_rank)


def best_first(game: Game, lines: list[Line], rng: Random) -> list[Line]:
    """By material; among equals, a capture, or else the line that ends nearest to the enemy."""
    enemies = enemies_in(game)
    to_enemy = {square: min(steps_between(square, enemy) for enemy in enemies) for square in SQUARES}

    def rank(line: Line) -> tuple[float, float]:
        if line.effect.captured:
            return material(game, line), 0
        distance = sum(to_enemy[square] for square in squares_of(line.effect.trails))
        return material(game, line), -distance - NOISE * rng.random()

    return sorted(lines, key=rank, reverse=True)


def planner(game: Game, rng: Random, nodes: int = 1_000) -> Moves:
    """Weighs every ending that it finds, so it will pass one capture by for two."""
    return best_first(game, endings(game, nodes), rng)[0].moves


def greedy(game: Game, rng: Random, nodes: int = 2_000) -> Moves:
    """Takes the nearest capture, whatever it costs."""
    lines = endings(game, nodes)
    if captures := [line for line in lines if line.effect.captured]:
        lines = [line for line in captures if len(line.moves) == len(captures[0].moves)]
    return best_first(game, lines, rng)[0].moves


def beginner(game: Game, rng: Random, nodes: int = 200) -> Moves:
    """Notices a capture only if it is close. Now and then it strolls further, or it would go in circles."""
    lines = endings(game, nodes, STROLL if rng.random() < STROLL_CHANCE else SHORT_SIGHT)
    captures = [line for line in lines if line.effect.captured and len(line.moves) <= SHORT_SIGHT]
    if captures:
        return captures[0].moves
    quiet = [line for line in lines if not line.effect.captured]
    return best_first(game, quiet or lines, rng)[0].moves


def expert(game: Game, rng: Random, nodes: int = 12_000) -> Moves:
    """Tries the planner's favorites in turn, and keeps the one that the best reply hurts least."""
    candidates = best_first(game, endings(game, nodes // OWN_TURN_SHARE), rng)
    best, best_value = candidates[0], -2.0 * WIN
    for line in candidates[:CANDIDATES]:
        value = material(game, line)
        if value <= best_value:
            break  # a reply can only lower a value, and the other candidates start no higher
        after = replayed(Game(game.position, rules=game.rules), line.moves)
        if not after.outcome and line.effect.reason not in TURN_GOES_ON:
            value = -max(material(after, reply) for reply in endings(after, nodes // REPLY_SHARE))
        if value > best_value:
            best, best_value = line, value
    return best.moves


PLAYERS: dict[str, Callable[..., Moves]] = {
    player.__name__: player for player in (beginner, greedy, planner, expert)
}
