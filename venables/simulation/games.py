"""`vn.simulate`: many games of Venables as a DataFrame."""

from collections.abc import Sequence

import pandas as pd

from venables import _checks, _seeds
from venables.engine.game import Game, split_turns
from venables.engine.opening import deal
from venables.engine.rules import Rules, resolve_rules


def simulate(
    count: int,
    *,
    players: Sequence[str] = ("random", "random"),
    seed: int | None = None,
    rules: Rules | None = None,
    max_turns: int = 2_000,
    max_moves: int = 100_000,
) -> pd.DataFrame:
    """Play `count` games, and return a row for each."""
    first, second = (_checks.choice("player", name, ["random"]) for name in players)
    seed, rules = _seeds.resolve(seed), resolve_rules(rules)
    rows = []
    for index in range(_checks.integer("count", count, 0)):
        game, turns, moves = Game(deal(seed, index, rules), rules=rules), 0, 0
        stream = _seeds.Stream(seed, index, _seeds.FIRST_PLAYER)
        while (legal := game.legal_moves()) and turns < max_turns and moves < max_moves:
            turns += game.play(legal[stream.below(len(legal))]).ends_turn
            moves += 1
        result, points = (game.outcome.result, game.outcome.points) if game.outcome else ("unfinished", 0)
        winner = {"first": first, "second": second}.get(result)
        rows.append(
            (seed, index, first, second, result, winner, points, len(split_turns(game.history)), moves)
        )
    columns = [
        "seed",
        "game",
        "first_player",
        "second_player",
        "result",
        "winner",
        "points",
        "turns",
        "moves",
    ]
    return pd.DataFrame(rows, columns=columns)
