"""The searching levels once more, in plain Python: for a browser, and to learn from.

Each takes a game, a source of chance and a budget of nodes, and returns the moves of its turn.
"""

from collections.abc import Iterable
from math import inf
from random import Random

from venables.classic.engine.board import SQUARES, coordinates
from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import Line
from venables.classic.engine.position import squares_of
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.search import TurnSearch

Moves = tuple[Move, ...]

WIN = 100  # in pieces
TEAMWORK_WORTH = 0.15  # in pieces, for each shared move
NOISE = 4  # in steps of distance; it keeps two players from shuffling forever
GRACE = 2_000  # further nodes for a search that has yet to see the turn end
SHORT_SIGHT, STROLL = 3, 8  # in moves
STROLL_CHANCE = 0.25
CHECKED_ENDINGS = 6
OWN_TURN_SHARE, REPLY_SHARE = 5, 25  # a fifth of the expert's nodes, and a 25th for each reply


def endings(game: Game, nodes: int, sight: float = inf) -> list[Line]:
    """The ways to end this turn, shortest first. It overruns `nodes` and `sight` only to find one."""
    shortest: dict[tuple[str, ...], Line] = {}
    last_resort = None
    for searched, line in enumerate(TurnSearch(game, nodes + GRACE)):
        if shortest and (searched >= nodes or len(line.moves) > sight):
            break
        if line.effect.reason == "loss":  # only a house rule lets a move lose the game
            last_resort = line
        elif line.effect.reason not in TURN_GOES_ON:
            shortest.setdefault(squares_of(line.effect.trails), line)
    # If no end is in sight, go as far as the search did, and think again there.
    return list(shortest.values()) or [last_resort or line]


def enemies_in(game: Game) -> tuple[str, ...]:
    return game.position.pieces.of(game.position.to_move.other)


def material(game: Game, line: Line) -> float:
    """The lead in pieces after a line. It counts for more as the pieces thin out."""
    own, enemies = len(line.effect.trails), len(enemies_in(game)) - len(line.effect.captured)
    if line.effect.reason == "win":
        return WIN + own
    if line.effect.reason in ("loss", "draw"):
        return -WIN if line.effect.reason == "loss" else 0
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


def beginner(game: Game, rng: Random, nodes: int = 200) -> Moves:
    """Notices a capture only if it is close. Now and then it strolls further, or it would go in circles."""
    lines = endings(game, nodes, STROLL if rng.random() < STROLL_CHANCE else SHORT_SIGHT)
    captures = [line for line in lines if line.effect.captured and len(line.moves) <= SHORT_SIGHT]
    if captures:
        return captures[0].moves
    quiet = [line for line in lines if not line.effect.captured]
    return best_first(game, quiet or lines, rng)[0].moves


def greedy(game: Game, rng: Random, nodes: int = 2_000) -> Moves:
    """Takes the nearest capture, whatever it costs."""
    lines = endings(game, nodes)
    if captures := [line for line in lines if line.effect.captured]:
        lines = [line for line in captures if len(line.moves) == len(captures[0].moves)]
    return best_first(game, lines, rng)[0].moves


def planner(game: Game, rng: Random, nodes: int = 1_000) -> Moves:
    """Weighs every ending that it finds, so it will pass one capture by for two."""
    return best_first(game, endings(game, nodes), rng)[0].moves


def noticed(game: Game, rng: Random, nodes: int, sight: int, notices: int, stroll: int = 0) -> list[Line]:
    """The endings that a person sees: the nearest, the quiet ones, and some of the captures in sight."""
    nearest, *others = endings(game, nodes, max(sight, stroll))

    def is_seen(capture: Line) -> bool:
        return len(capture.moves) <= sight and rng.random() < (notices / 100) ** len(capture.moves)

    return [nearest, *(line for line in others if not line.effect.captured or is_seen(line))]


def fallible(game: Game, rng: Random, nodes: int = 2_000, *, sight: int, notices: int, checks: int) -> Moves:
    """Plays the best ending that it notices. In `checks` percent of its turns it checks the replies."""
    stroll = STROLL if rng.random() < STROLL_CHANCE else 0
    candidates = best_first(game, noticed(game, rng, nodes, sight, notices, stroll), rng)
    if rng.random() >= checks / 100:
        return candidates[0].moves
    best, best_value = candidates[0], -inf
    for line in candidates[:CHECKED_ENDINGS]:
        value = material(game, line)
        if value <= best_value:
            break  # a capture in reply can only lower a value, and no later candidate starts higher
        after = replayed(Game(game.position, rules=game.rules), line.moves)
        for reply in [] if after.outcome else noticed(after, rng, nodes, sight, notices):
            if reply.effect.captured:
                value = min(value, -material(after, reply))
        if value > best_value:
            best, best_value = line, value
    return best.moves


def teamwork(game: Game, team: Iterable[str]) -> int:
    """How often a piece shares a move with another. Only pieces that move together keep a turn going."""
    targets = game.position.board.targets(game.rules.diagonals)
    moves = [move for square in team for move in targets[square]]
    return len(moves) - len(set(moves))


def promise(game: Game, line: Line) -> float:
    """The material after a line, and a little more for having the better teamwork."""
    own, enemies = squares_of(line.effect.trails), set(enemies_in(game)) - set(line.effect.captured)
    return material(game, line) + TEAMWORK_WORTH * (teamwork(game, own) - teamwork(game, enemies))


def expert(game: Game, rng: Random, nodes: int = 15_000) -> Moves:
    """Tries the most promising endings first, and keeps the one that a capture in reply hurts least."""
    own_nodes, reply_nodes = nodes // OWN_TURN_SHARE, nodes // REPLY_SHARE
    candidates = best_first(game, endings(game, own_nodes), rng)
    candidates.sort(key=lambda line: promise(game, line), reverse=True)
    best, best_value, nodes_left = candidates[0], -inf, nodes - own_nodes
    for line in candidates:
        value = promise(game, line)
        if value <= best_value or nodes_left <= 0:
            break  # a reply can only lower a value, and no later candidate starts higher
        after = replayed(Game(game.position, rules=game.rules), line.moves)
        for reply in TurnSearch(after, min(reply_nodes, nodes_left)):
            nodes_left -= 1
            if reply.effect.captured:
                value = min(value, -promise(after, reply))
            if value <= best_value:
                break  # one good reply is enough to rule a candidate out
        if value > best_value and nodes_left > 0:
            best, best_value = line, value
    return best.moves
