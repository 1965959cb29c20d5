"""Holds the figures of Tirnoval's review to plain playouts, which use only the public `Game`.

python -m benchmarks.tirnoval_review
"""

import statistics
import time

import numpy as np

from venables import tirnoval
from venables.tirnoval.engine.game import course_of, rewind

SLIPS, PLAYOUTS = 40, 200


def mean_turns(game, tile):
    """Until `planner` has won, with this tile as its first target."""
    planner, rng, turns = tirnoval.player("planner"), np.random.default_rng(1), []
    for seed in range(PLAYOUTS):
        playout = game.copy(seed=seed)
        playout.decide(tile)
        while not playout.outcome:
            playout.decide() if playout.decision.kind == "roll" else playout.decide(planner(playout, rng))
        turns.append(len(playout.history) - len(game.history))
    return statistics.mean(turns)


def marked_targets():
    """In games of one player, so that no rival ends a playout."""
    for _, row in tirnoval.simulate(100, players=["random"], seed=1, progress=False).iterrows():
        game = tirnoval.recreate(row)
        rewind(game, course_of(game).turn_ends()[:16][-1])
        for slip in tirnoval.review(game).query("reason in ['detour', 'long odds']").head(4).itertuples():
            before = game.copy()
            rewind(before, course_of(game).turn_ends()[slip.turn - 1])
            yield before, game.history[slip.turn - 1].choices["target"], slip


def figures():
    errors = []
    for (before, target, slip), _ in zip(marked_targets(), range(SLIPS), strict=False):
        errors.append(slip.lost - (mean_turns(before, target) - mean_turns(before, slip.better)))
    sizes = np.abs(errors)
    print(
        f"{len(errors)} slips against {PLAYOUTS} playouts of each tile: "
        f"off by {np.median(sizes):.2f} turns in the median and by {sizes.max():.2f} at most; "
        f"{(sizes > 1).sum()} by more than a turn; bias {np.mean(errors):+.2f}"
    )


def speed():
    for level in ("rush", "random"):
        rows = tirnoval.simulate(10, players=[level, "planner"], seed=1, progress=False)
        games, began = [tirnoval.recreate(row) for _, row in rows.iterrows()], time.perf_counter()
        turns = sum(len(tirnoval.review(game)) for game in games)
        print(
            f"{level} against planner: {(time.perf_counter() - began) / 10:.2f} s for {turns / 10:.0f} turns"
        )


if __name__ == "__main__":
    figures()
    speed()
