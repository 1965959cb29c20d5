"""Measures the three models of people, the chances between them, and a player that follows the coach.

python -m benchmarks.people [ladder] [chances] [hints]
"""

import sys
import time
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.special import expit

import venables as vn
from data.fit_chances import MODELS, logistic_fit, sampled_turns
from venables.classic.coach.advice import hint
from venables.classic.coach.chances import chances, count_of, count_terms
from venables.classic.coach.exchanges import best_exchange
from venables.classic.coach.sight import FIVE_MOVES, in_shifts

SEED, GAMES = 7, 1_000  # the curves were fitted on another seed
HINTED_GAMES = 400


def played(first, second, games=GAMES):
    return vn.simulate(games, players=(first, second), seed=SEED, swap_sides=True, workers=1, progress=False)


def score(games, name):
    return (games.winner == name).mean() + games.winner.isna().mean() / 2


def unfinished(games):
    return f"{(games.result == 'unfinished').mean():.1%} unfinished"


def ladder():
    for weaker, stronger in pairwise(["beginner", *MODELS, "greedy"]):
        games = played(stronger, weaker)
        share = score(games, stronger)
        print(f"{stronger} against {weaker}: {share:.1%} (target 60 to 85%), {unfinished(games)}")
    for level in MODELS:
        began = time.process_time()
        games = played(level, level)
        speed = GAMES / (time.process_time() - began)
        turns = vn.turns(games)
        captures = turns.moves[turns.captures > 0]
        print(
            f"{level} against itself: {speed:,.0f} games/s (target 1,000 for casual), {unfinished(games)}, "
            f"{games.turns.mean():.0f} turns, {(captures <= 10).mean():.2%} of captures within 10 moves "
            f"(target 99%), the longest {captures.max()}"
        )


def timed_chance(position):
    """The time leaves out the coach's search, which hints and reviews share."""
    best_exchange(position, vn.Rules(), FIVE_MOVES)
    began = time.process_time()
    return chances(position, vn.Rules()).score, time.process_time() - began


def report_chances(label, positions, scores):
    stated, seconds = np.array([timed_chance(position) for position in positions]).T
    # The rival is fitted on these very games, which can only flatter it.
    counts = np.array(
        [[1, count.lead, *count_terms(count)] for count in (count_of(p, vn.Rules()) for p in positions)]
    )
    counted = expit(counts @ logistic_fit(counts, scores))
    table = pd.DataFrame({"stated": stated, "scored": scores})
    fifths = table.groupby(np.minimum(stated * 5, 4).astype(int)).mean()
    gaps = " ".join(f"{gap:+.1f}" for gap in 100 * (fifths.scored - fifths.stated))
    print(
        f"{label}, {len(table):,} positions: Brier score {np.mean((stated - scores) ** 2):.4f}, "
        f"against {np.mean((counted - scores) ** 2):.4f} for counting the pieces; "
        f"scored less stated in each fifth: {gaps} points (target within 6); {seconds.mean() * 1e3:.2f} ms",
        flush=True,
    )


def calibration():
    for level in MODELS:
        samples = list(sampled_turns(level, GAMES, SEED, share=0.3))
        positions, scores = [turn[0].before for turn, _ in samples], np.array([won for _, won in samples])
        report_chances(level, positions, scores)


def follower(game, rng, shifts):
    return list(hint(game, in_shifts(shifts)).moves)


def hints():
    for shifts, level in ((2, "casual"), (2, "sharp"), (3, "greedy"), (4, "greedy")):
        games = played(vn.player(partial(follower, shifts=shifts), name="follower"), level, HINTED_GAMES)
        target = " (target 60%)" if shifts == 3 else ""
        scored = f"{score(games, 'follower'):.1%}{target}, {unfinished(games)}"
        print(f"Following hints at {shifts} shifts against {level}: {scored}")


if __name__ == "__main__":
    parts = {"ladder": ladder, "chances": calibration, "hints": hints}
    for part in sys.argv[1:] or parts:
        parts[part]()
