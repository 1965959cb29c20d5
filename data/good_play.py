"""The large runs behind the studies of good play and of fairness: python data/good_play.py"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
import remedies
from self_play import close_deal

import venables as vn
from venables.classic.engine.board import SQUARES
from venables.classic.engine.game import replayed
from venables.classic.engine.opening import deal
from venables.classic.engine.search import TurnSearch
from venables.classic.kernel.master import solving
from venables.common.runs.seeds import PLAY, Stream

HERE = Path(__file__).parent
SEED = 1998
MAX_TURNS = 100
KEPT = ["seed", "game", "opening", "first_player", "second_player", "result", "winner", "points", "turns"]
LEVELS = ["random", "beginner", "greedy", "planner", "expert", "master"]
MODELS = ["casual", "careful", "sharp"]

VARIANTS = {
    "icc_wraps": vn.Rules(icc_wraps=True),
    "diagonals": vn.Rules(diagonals=True),
    "free coloring": vn.Rules(coloring="free"),
    "3 pieces": vn.Rules(pieces=3),
    "16 pieces": vn.Rules(pieces=16),
    "fair_deal": vn.Rules(fair_deal=True),
}
REMEDIES = {
    "no remedy": {},
    "7 against 8": {"start": remedies.handicap},
    "6 against 8": {"start": partial(remedies.handicap, pieces=2)},
    "mirrored": {"start": remedies.mirrored},
    "second chooses": {"start": remedies.second_chooses},
    "no opening double": {"rules": vn.Rules(fair_deal=True)},
    "quiet opening": {"rules": vn.Rules(quiet_opening=True)},
}
BUDGETS = {200: 2_000, 2_000: 2_000, 20_000: 1_000}  # the games for each; self_play.py has the usual budget
QUICK_MASTER = "master(nodes=20000)"
DEALS = 300
TABLE_BOARDS, MISTAKE_BOARDS, POSITIONS_PER_BOARD = 12, 6, 60


def plans():
    """Each run's study, setting, number of games, and other options of `simulate`."""
    for name, options in REMEDIES.items():
        for level in [*LEVELS[1:-1], QUICK_MASTER, *MODELS]:
            games = 500 if level == QUICK_MASTER else 1_000
            yield "fairness", name, games, {"players": (level, level), **options}
    yield "fairness", "no opening double", 300, {"players": ("master",) * 2, **REMEDIES["no opening double"]}
    yield "fairness", "quiet opening", 200, {"players": ("master",) * 2, **REMEDIES["quiet opening"]}
    for nodes, games in BUDGETS.items():
        yield "budget", str(nodes), games, {"players": (f"master(nodes={nodes})",) * 2}
    for name, rules in VARIANTS.items():
        games = 600 if rules.pieces < 8 else 60  # with small teams, the deal decides nearly every game
        yield "variants", name, games, {"players": ("master", "expert"), "swap_sides": True, "rules": rules}
    for opponent, games in (("expert", 1_000), ("expert(nodes=400000)", 200), ("master(nodes=2000000)", 160)):
        yield "strength", opponent, games, {"players": ("master", opponent), "swap_sides": True}
    deeper = {"players": ("master", "master(nodes=2000000)"), "swap_sides": True, "start": close_deal}
    yield "strength", "master(nodes=2000000), close deals", 80, deeper
    for name in ("icc_wraps", "diagonals", "free coloring"):
        yield "rulings", name, 400, {"players": (QUICK_MASTER,) * 2, "rules": VARIANTS[name]}


def run(plan):
    study, setting, games, options = plan
    games = vn.simulate(games, seed=SEED, max_turns=MAX_TURNS, workers=1, progress=False, **options)
    return games[KEPT].assign(study=study, setting=setting, format_version=1)


def openings(remedy, deals=DEALS):
    """For each deal, the `states` of its first turn, up to 1,000, and what `evaluate` makes of it."""
    rules, rows = REMEDIES[remedy].get("rules", vn.Rules()), []
    for number in range(deals):
        game = vn.Game(deal(SEED, number, rules), rules=rules)
        states, chances = sum(1 for _ in TurnSearch(game, 1_000)), vn.evaluate(game)
        rows.append([remedy, number, states, round(chances.first, 3), round(chances.second, 3)])
    return pd.DataFrame(rows, columns=["setting", "opening", "states", "first", "second"])


def table_counts(seed, wraps):
    """Every position of two against one on a board, by the turns that the pair needs if it is to move."""
    table = solving.solved_board(vn.Game.new(seed=seed, rules=vn.Rules(icc_wraps=wraps)))
    left = np.broadcast_to(~table.stances["squares"][:, None], table.won.shape)
    rows = [(0, size(left & ~table.won))]  # no forced win
    for turns in count(1):
        exactly = table.won
        for digit, plane in enumerate(table.planes):
            exactly = exactly & (plane if turns >> digit & 1 else ~plane)
        if not exactly.any():
            return pd.DataFrame(rows, columns=["turns", "positions"]).assign(board=seed, icc_wraps=wraps)
        rows.append((turns, size(exactly)))


def size(sets):
    return int(np.unpackbits(np.ascontiguousarray(sets).view(np.uint8)).sum())


def mistakes(seed):
    """Each level plays one turn in solved positions.

    `before` and `after` are the pair's turns to a win, or 0.
    """
    rng, board, rows = np.random.default_rng([SEED, seed]), vn.Game.new(seed=seed).position.board, []
    for number in range(POSITIONS_PER_BOARD):
        one, other, lone = rng.choice(SQUARES, 3, replace=False)
        cursors = " ".join(rng.choice([str(move) for move in vn.Move], 2))
        for to_move, digit in (("pair", 1), ("lone", 2)):
            start = f"{board} {one},{other} {lone} {cursors} {digit}"
            for level in LEVELS:
                game = vn.Game(start)
                while not (game.history and game.history[-1].ends_turn):
                    replayed(game, vn.player(level).plan(game, Stream(seed, number, PLAY)))
                solution = vn.solve(game)
                spent = 1 if to_move == "pair" else 0
                after = spent + solution.turns if solution.result == "first" else 0
                rows.append([seed, number, to_move, level, vn.solve(start).turns, after])
    return pd.DataFrame(rows, columns=["board", "position", "to_move", "level", "before", "after"])


def save(tables, name):
    table = pd.concat(tables).assign(format_version=1)
    table.to_csv(HERE / name, index=False, compression={"method": "gzip", "mtime": 0})


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        boards = range(TABLE_BOARDS)
        save(
            [*pool.map(table_counts, [*boards] * 2, sorted([False, True] * len(boards)))],
            "two-against-one.csv.gz",
        )
        save(pool.map(mistakes, range(MISTAKE_BOARDS)), "mistakes.csv.gz")
        save(pool.map(openings, ["no remedy", "no opening double", "quiet opening"]), "openings.csv.gz")
        save(pool.map(run, plans()), "good-play.csv.gz")
