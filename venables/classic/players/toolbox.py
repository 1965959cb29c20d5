"""Fast parts for a player of your own: the best turns, the shortest capture, and games played out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from venables.classic.engine.game import Game, as_game
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position, turn_start
from venables.classic.engine.search import Turn, TurnSearch, ranked
from venables.classic.kernel import loader
from venables.classic.kernel.levels import DEEP, MAX_MOVES, MAX_TURNS, Recipe
from venables.classic.players.levels import MAX_NODES, Level
from venables.classic.players.lookup import played_out
from venables.common import checks
from venables.common.runs import seeds
from venables.common.runs.players import PlayerLike
from venables.errors import VenablesError

# Compiled code cannot be interrupted, so it gets about this many nodes or random moves at a time.
_WORK_PER_CALL, _WORK_PER_RANDOM_GAME, _TURNS_PER_GAME = 10_000_000, 2_000, 20
_NAME_OR_LEVEL = str, Level


def _kernel() -> loader.Kernel | None:
    """None where nothing can be compiled. The engine then gives the same answers, more slowly."""
    try:
        return loader.kernel()
    except VenablesError:
        return None


def _to_read(game: Game | Position | str) -> Game:
    """Nothing here changes a game, so it is spared the copy that `as_game` makes."""
    return game if isinstance(game, Game) else as_game(game)


def shortest_capture(game: Game | Position | str, *, nodes: int = 200_000) -> tuple[Move, ...] | None:
    """The fewest moves that capture in this turn; None if the first `nodes` states hold no capture.

    Args:
        game: A game, a position, or a position's line. It is left unchanged.
        nodes: The most states to look at, up to 5,000,000.

    Example:
        >>> board = "/".join(["RGBYARGB"] * 8)
        >>> vn.shortest_capture(f"{board} a1,h8 b1,h1 RR RR 1")
        (Move.RG,)
    """
    game, nodes = _to_read(game), checks.integer("nodes", nodes, 1, MAX_NODES)
    if not game.outcome and (kernel := _kernel()):
        return kernel.shortest_capture(game, nodes)
    return next((line.moves for line in TurnSearch(game, nodes) if line.effect.captured), None)


def best_turns(game: Game | Position | str, *, count: int = 5, nodes: int = 20_000) -> list[Turn]:
    """The `count` best ways to end this turn among its first `nodes` states, each by its shortest line.

    A win is best, then the lead in pieces. A draw is worth a lead of none.

    Args:
        game: A game, a position, or a position's line. It is left unchanged.
        count: The most turns to return.
        nodes: The most states to look at, up to 5,000,000.

    Example:
        >>> vn.best_turns(vn.Game.new(seed=17), count=1, nodes=500)
        [<Turn BY: captures 0, sacrifices 0>]
    """
    game, count = _to_read(game), checks.integer("count", count, 1)
    nodes = checks.integer("nodes", nodes, 1, MAX_NODES)
    if not game.outcome and (kernel := _kernel()):
        return [_turn(game.position, *ending) for ending in kernel.best_endings(game, nodes, count)]
    return ranked(game, TurnSearch(game, nodes), count)


def _turn(before: Position, moves: tuple[Move, ...], team: tuple[str, ...]) -> Turn:
    side = before.to_move
    enemies = before.pieces.of(side.other)
    survivors = tuple([enemy for enemy in enemies if enemy not in team])
    pieces = before.pieces.having(side, team).having(side.other, survivors)
    after = turn_start(before.board, pieces, before.cursors.having(side, moves[-1]), side.other)
    return Turn(moves, len(enemies) - len(survivors), len(before.trails) - len(team), after)


class Rollouts(NamedTuple):
    """How many games the `first` side won, the `second`, and how many were a `draw` or `unfinished`."""

    first: int
    second: int
    draw: int
    unfinished: int


def rollouts(
    game: Game | Position | str,
    count: int = 1,
    *,
    players: Sequence[PlayerLike] = ("random", "random"),
    seed: int | None = None,
) -> Rollouts:
    """Play a position out many times, and count the results.

    They are those of `simulate(start=game)`, except that a quiet opening does not begin again.

    Args:
        game: A game, a position, or a position's line. It may be in mid-turn, and is left unchanged.
        count: How many games to play.
        players: Two built-in levels, for the first side and the second.
        seed: Decides the play. In a player of your own, draw it from `rng`, so that its games repeat.

    Example:
        >>> vn.rollouts(vn.Game.new(seed=17), 100, players=("greedy", "random"), seed=1)
        Rollouts(first=100, second=0, draw=0, unfinished=0)
    """
    game, count, seed = _to_read(game), checks.integer("count", count, 0, 2**62), seeds.resolve(seed)
    if not (isinstance(players, tuple | list) and len(players) == 2 and all(map(_is_level, players))):
        raise VenablesError(
            f"players must be two built-in levels, not {checks.shown(players)}. "
            "For a player of your own, use simulate(start=game)."
        )
    (levels, recipes, batch), counts = _prepared(*players), [0] * len(Rollouts._fields)
    if (levels[0].traits | levels[1].traits) & DEEP:
        return _with_the_master(game, count, levels, seed)
    for first in range(0, count, batch):
        results = loader.games().play_on(
            game, recipes, seed, (MAX_TURNS, MAX_MOVES), first, min(batch, count - first)
        )
        for result in results.tolist():
            counts[result] += 1
    return Rollouts(*counts)


def _is_level(who: object) -> bool:
    return isinstance(who, _NAME_OR_LEVEL)


@lru_cache(maxsize=64)
def _prepared(*players: str | Level) -> tuple[list[Level], tuple[Recipe, ...], int]:
    """The levels, their recipes, and how many of their games one compiled call may play."""
    levels = [Level.named(who) if isinstance(who, str) else who for who in players]
    work = _WORK_PER_RANDOM_GAME + _TURNS_PER_GAME * max(level.nodes for level in levels)
    recipes = tuple(Recipe(level.traits, level.nodes) for level in levels)
    return levels, recipes, max(1, _WORK_PER_CALL // work)


def _with_the_master(game: Game, count: int, levels: list[Level], seed: int) -> Rollouts:
    results: list[str] = []
    for index in range(count):
        start, stream = Game(game.position, rules=game.rules), seeds.Stream(seed, index, seeds.PLAY)
        ending = played_out(start, levels, stream).outcome
        results.append(ending.result if ending else "unfinished")
    return Rollouts(*map(results.count, Rollouts._fields))
