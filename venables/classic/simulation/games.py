"""`vn.simulate`: many games of Venables as a DataFrame."""

from collections.abc import Sequence
from concurrent.futures import Executor

import pandas as pd

from venables.classic.engine.game import Game, as_game
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.players.lookup import PlayerLike, pair
from venables.classic.simulation.series import MAX_LIMIT, Series
from venables.common import checks
from venables.common.options import resolve_rules
from venables.common.runs import seeds
from venables.common.runs.results import MAX_MOVES, MAX_TURNS
from venables.common.runs.runner import Run

DEFAULT_PLAYERS = ("random", "random")


def simulate(
    count: int,
    *,
    players: Sequence[PlayerLike] = DEFAULT_PLAYERS,
    seed: int | None = None,
    rules: Rules | None = None,
    swap_sides: bool = False,
    start: Game | Position | str | None = None,
    max_turns: int = MAX_TURNS,
    max_moves: int = MAX_MOVES,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play `count` games, and return a row for each. Game i of a seed is always the same game.

    players: two level names or functions. The first takes the first side.
    seed: decides openings and play. Without one, a fresh seed is picked and stored in the rows.
    swap_sides: play each opening twice, once each way round. `count` still counts games.
    start: begin every game here, in place of a random opening.
    max_turns, max_moves: a game that reaches either is cut off as "unfinished".
    workers: how many threads; by default, one for each core. With an executor, its number of workers.
    executor: any `concurrent.futures.Executor`, to play the games on.
    progress: show a bar once the run has taken two seconds.
    """
    series = new_series(
        players, seed, rules, swap_sides=swap_sides, start=start, max_turns=max_turns, max_moves=max_moves
    )
    return Run(series, count, workers, executor, progress).collect()


def new_series(
    players: object,
    seed: object,
    rules: Rules | None,
    *,
    swap_sides: object = False,
    start: object = None,
    max_turns: object = MAX_TURNS,
    max_moves: object = MAX_MOVES,
) -> Series:
    """Checks everything, because the kernel checks nothing."""
    game = None if start is None else as_game(start, rules)
    return Series(
        players=pair(players),
        seed=seeds.resolve(seed),
        rules=game.rules if game else resolve_rules(Rules, rules),
        swap_sides=checks.flag("swap_sides", swap_sides),
        start=game.position if game else None,
        max_turns=checks.integer("max_turns", max_turns, 1, MAX_LIMIT),
        max_moves=checks.integer("max_moves", max_moves, 1, MAX_LIMIT),
    )
