"""Times a sweep beside its single runs: python -m benchmarks.sweep"""

from itertools import product

import venables as vn
from benchmarks.simulation import side_by_side, timed
from venables import analysis

GRID, LEVELS, GAMES = {"turn_limit": [None, 4, 6], "min_pieces": [1, 3, 4]}, ["casual", "greedy"], 500


def single_runs():
    for limit, fewest, level in product(*GRID.values(), LEVELS):
        rules = vn.Rules(turn_limit=limit, min_pieces=fewest)
        vn.simulate(GAMES, players=(level, level), rules=rules, seed=1, progress=False)


def swept():
    analysis.sweep(GRID, GAMES, players=LEVELS, seed=1, progress=False)


if __name__ == "__main__":
    swept()
    ours, single, ratio = side_by_side(lambda: timed(swept)[1], lambda: timed(single_runs)[1])
    print(f"A sweep takes {ours:.2f} s, and its single runs {single:.2f} s: {ratio:.2f}x (target 1.2x)")
