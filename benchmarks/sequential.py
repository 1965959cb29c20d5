"""How often the sequential test errs, at its defaults: python benchmarks/sequential.py

The pairs of games are drawn from real ones, reweighted so that the new player has gained exactly nothing, or
exactly the 50 points that must not be missed.
"""

import numpy as np
from scipy.optimize import brentq

import venables as vn
from venables.analysis.sequential import PAIR_SCORES, bounds_for, decide

TRIALS = 1_000
GAIN = 1 / (1 + 10 ** (-50 / 400))


def shares_of_pairs(level):
    games = vn.simulate(20_000, players=(level, level), seed=1, swap_sides=True, progress=False)
    first = ((games.result == "first") + 0.5 * games.winner.isna()).to_numpy()
    return np.bincount((2 * (first[0::2] + 1 - first[1::2])).astype(int), minlength=5)


def with_mean(shares, mean):
    def tilted(tilt):
        weights = shares * np.exp(tilt * PAIR_SCORES)
        return weights / weights.sum()

    return tilted(brentq(lambda tilt: tilted(tilt) @ PAIR_SCORES - mean, -20, 20))


if __name__ == "__main__":
    rng, bounds = np.random.default_rng(1), bounds_for(0.05, 0.05)
    for level in ("greedy", "planner"):
        for mean, wrong in ((0.5, "better"), (GAIN, "no better")):
            chances = with_mean(shares_of_pairs(level), mean)
            tests = [decide(rng.choice(PAIR_SCORES, 5_000, p=chances), GAIN, bounds) for _ in range(TRIALS)]
            errors = np.mean([verdict == wrong for verdict, _ in tests])
            games = np.mean([2 * len(ratios) for _, ratios in tests])
            print(f"As {level}: wrongly {wrong!r} in {errors:.1%}, after {games:.0f} games (target 5%)")
