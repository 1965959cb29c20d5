"""Times the tables of turns, moves and positions beside the simulation: python benchmarks/tables.py"""

import time
import tracemalloc
from functools import partial

import numpy as np

import venables as vn

ROUNDS = 7
# The games to play, and how many times as long as they took a table may take.
LEVELS = {"greedy": (10_000, 2), "planner": (2_000, 2), "random": (5_000, 5)}


def seconds(work):
    """Of CPU time over all threads, which other programs hardly change, and on the clock."""
    began = np.array([time.process_time(), time.perf_counter()])
    work()
    return np.array([time.process_time(), time.perf_counter()]) - began


def peak_bytes(work):
    """Of NumPy's arrays and Python's objects. The text of a column is Arrow's, and is not counted."""
    tracemalloc.start()
    rows, peak = len(work()), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / rows


if __name__ == "__main__":
    for level, (count, target) in LEVELS.items():
        simulate = partial(vn.simulate, count, players=(level, level), seed=1, progress=False)
        games = simulate()
        for table in (vn.turns, vn.moves):
            work = partial(table, games)
            work()
            cpu, clock = np.median([seconds(work) / seconds(simulate) for _ in range(ROUNDS)], axis=0)
            print(
                f"{table.__name__} of {count:,} games of {level}: {cpu:.1f} times the simulation's CPU time, "
                f"{clock:.1f} on the clock (target {target}), {peak_bytes(work):.0f} bytes a row at the peak"
            )
    games = vn.simulate(4_000, players=("planner", "planner"), seed=1, progress=False)
    for nodes in (20_000, 1_000):
        taken, _ = seconds(partial(vn.positions, games, turn=1, nodes=nodes))
        print(f"4,000 deals, {nodes:,} nodes: {taken:.2f} s of CPU time")
    taken, _ = seconds(partial(vn.positions, games))
    print(f"Every position of 4,000 games of planner: {taken:.1f} s of CPU time")
