"""Plays `master` against itself, and fits the chances that `evaluate` gives: python data/self_play.py

The curves are fitted on the games of one seed. The turns of another are stored, so that the study can test
the curves on games that they never saw.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

import venables as vn
from venables.classic.engine.game import replayed
from venables.classic.engine.opening import deal
from venables.classic.kernel import loader
from venables.classic.kernel.layout import square_set
from venables.classic.kernel.levels import VALUE_SCALE
from venables.classic.kernel.master.calls import thread_searcher
from venables.classic.master.curves import CURVES_FILE, chances, terms
from venables.common.runs.seeds import PLAY, Stream

HERE = Path(__file__).parent
FIT_SEED, TEST_SEED = 1997, 1998
FIT_GAMES, TEST_GAMES = 300, 1_300
# Draws come from small teams, which a full game seldom comes down to.
SMALL_TEAMS, SMALL_GAMES = (2, 3, 4), 60
# Nearly every deal is lopsided. So many more are looked at, and those that seem close are played.
FIT_DEALS, TEST_DEALS, CLOSE = 36_000, 90_000, 2.5 * VALUE_SCALE
MAX_TURNS = 40
GLANCE = 6_000


def choice_in(game):
    """How many ways to end the turn a quick look weighs, and the most that one of them captures."""
    loader.master().best_turn(game, GLANCE, 0)
    nodes = thread_searcher().tree.nodes
    children = nodes[nodes[0]["first_child"] :][: nodes[0]["children"]]
    enemies = square_set(game.position.pieces.of(game.position.to_move.other))
    return len(children), max((enemies & team).bit_count() for team in map(int, children["foe"].view("u8")))


def turns_of(seed, pieces, index):
    """The game that `simulate` would play between two masters, with what they saw in each turn."""
    rules, stream, rows = vn.Rules(pieces=pieces), Stream(seed, index, PLAY), []
    game = vn.Game(deal(seed, index, rules), rules=rules)
    while not game.outcome and len(rows) < MAX_TURNS:
        side, before = game.position.to_move, game.position.pieces
        options, most = choice_in(game)
        moves, value = loader.master().master_turn(
            game, vn.player("master").nodes, stream.at(len(game.moves))
        )
        captures = len(replayed(game, moves).history[-1].captured)
        own, enemies = len(before.of(side)), len(before.of(side.other))
        rows.append([seed, index, len(rows) + 1, side.value, own, enemies, options, most, captures, value])
    columns = "seed game turn side pieces enemies options most_captures captures value"
    result = game.outcome.result if game.outcome else "unfinished"
    return pd.DataFrame(rows, columns=columns.split()).assign(result=result)


def looks_close(game):
    """Whether no search sees a clear leader. The quick ones come first, since they rule out most deals."""
    budgets = 1_000, GLANCE, 40_000, vn.player("master").nodes
    return all(abs(loader.master().best_turn(game, nodes, 0)[1]) <= CLOSE for nodes in budgets)


def close_deal(rng):
    """For `simulate(start=...)`."""
    while True:
        game = vn.Game.new(seed=int(rng.integers(2**32)))
        if looks_close(game):
            return game


def turns_if_close(seed, index):
    return turns_of(seed, 8, index) if looks_close(vn.Game(deal(seed, index, vn.Rules()))) else None


def close_games(pool, seed, first, deals):
    return pd.concat(pool.map(partial(turns_if_close, seed), range(first, first + deals), chunksize=10))


def played(pool, seed, games, pieces=8):
    return pd.concat(pool.map(partial(turns_of, seed, pieces), range(games), chunksize=10), ignore_index=True)


def fitted_curves(turns):
    """A game that was cut off has no result, and a lone piece's chances follow from the rules."""
    turns = turns[(turns.result != "unfinished") & (turns.pieces > 1) & (turns.enemies > 1)]
    rows = [terms(*row) for row in zip(turns.value, turns.pieces, turns.enemies, strict=True)]
    drawn = (turns.result == "draw").to_numpy()
    won = (turns.result == turns.side).to_numpy()
    wins, draws = (np.array([row[curve] for row in rows]) for curve in ("win", "draw"))
    return {
        "version": 1,
        "win": sm.Logit(won[~drawn], wins[~drawn]).fit(disp=False).params.round(4).tolist(),
        # Draws are so rare that without a penalty their curve would grow ever steeper.
        "draw": sm.Logit(drawn, draws).fit_regularized(alpha=0.2, disp=False).params.round(4).tolist(),
    }


def with_chances(turns):
    shares = [chances(*row) for row in zip(turns.value, turns.pieces, turns.enemies, strict=True)]
    return turns.join(pd.DataFrame(shares, columns=["win", "loss", "draw"]).round(4)).assign(format_version=1)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        small = [played(pool, FIT_SEED, SMALL_GAMES, pieces) for pieces in SMALL_TEAMS]
        seen, unseen = played(pool, FIT_SEED, FIT_GAMES), played(pool, TEST_SEED, TEST_GAMES)
        seen_close = close_games(pool, FIT_SEED, FIT_GAMES, FIT_DEALS)
        close = close_games(pool, TEST_SEED, TEST_GAMES, TEST_DEALS)
    CURVES_FILE.write_text(json.dumps(fitted_curves(pd.concat([*small, seen, seen_close]))) + "\n")
    unseen = with_chances(
        pd.concat([unseen.assign(deal="any"), close.assign(deal="close")], ignore_index=True)
    )
    unseen.to_csv(HERE / "master-turns.csv.gz", index=False, compression={"method": "gzip", "mtime": 0})
