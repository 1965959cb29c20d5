"""Measures Tirnoval's speed and its players against their targets: python benchmarks/tirnoval.py"""

import time
from concurrent.futures import ProcessPoolExecutor

from venables import tirnoval

if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for label, executor in (("one core", None), ("two processes", pool)):
            began = time.perf_counter()
            tirnoval.simulate(
                10_000, players=("rush", "builder") * 2, seed=1, executor=executor, progress=False
            )
            print(f"10,000 four-player games, {label}: {time.perf_counter() - began:.1f} s (target 30)")
        for rival, target in (("rush", "80%"), ("builder", "60%")):
            games = tirnoval.simulate(
                1_000, players=("planner", rival), seed=1, swap_sides=True, executor=pool, progress=False
            )
            print(f"planner beats {rival}: {(games.winner == 'planner').mean():.1%} (target {target})")
