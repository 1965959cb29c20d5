"""Measures the simulation against its targets. Run it on an idle machine.

python benchmarks/simulation.py [--long]
"""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

import numpy as np

import venables as vn
from venables.common.runs.seeds import PLAY, Stream

ROUNDS = 5
GAMES = 100_000
simulate = partial(vn.simulate, seed=1, workers=1, progress=False)


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def report(measure, value, target):
    print(f"{measure:58} {value:>16}   target: {target}", flush=True)


def our_speed(workers=1):
    games, seconds = timed(lambda: simulate(GAMES, workers=workers))
    return games.moves.sum() / seconds


def side_by_side(ours, theirs):
    """The median of each one's speed and of their ratio, over alternating rounds."""
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    return (*map(statistics.median, zip(*rounds, strict=True)), statistics.median(a / b for a, b in rounds))


def levels():
    for level, count, target in (("greedy", 40_000, 4_000), ("planner", 8_000, 1_000), ("expert", 200, 20)):
        _, seconds = timed(partial(simulate, count, players=(level, level)))
        report(f"Self-play of {level}, one core", f"{count / seconds:,.0f} games/s", f"{target:,}")
    expert, times = vn.player("expert"), []
    for seed in range(100):
        game = vn.Game.new(seed=seed)
        while not game.outcome and len(game.history) < 5_000:
            line, seconds = timed(partial(expert.plan, game, Stream(seed, 0, PLAY)))
            times.append(seconds)
            for move in line:
                game.play(move)
    report("An expert turn, 99th percentile", f"{np.percentile(times, 99) * 1e3:.1f} ms", "1,000 ms")


def start_up(folder):
    def seconds(script, cache):
        environment = os.environ | {
            "NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=folder) if cache == "cold" else str(folder)
        }
        return timed(
            partial(
                subprocess.run,
                [sys.executable, "-c", script],
                env=environment,
                check=True,
                capture_output=True,
            )
        )[1]

    answer = "import venables as vn; vn.rates(vn.simulate(1_000, seed=1))"
    floor = "import pandas, numba; numba.njit(lambda x: x + 1)(1)"
    ours, least, ratio = side_by_side(partial(seconds, answer, "cold"), partial(seconds, floor, "cold"))
    report(f"The first answer ({ours:.1f} s) against the floor ({least:.1f} s)", f"{ratio:.1f}x", "6x")
    seconds(answer, "warm")
    report("The same with a warm cache", f"{seconds(answer, 'warm'):.2f} s", "2 s")


def interrupt():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(2, os.kill, (os.getpid(), signal.SIGINT)).start()
    began = time.perf_counter()
    try:
        simulate(10**6, players=("expert", "expert"), workers=None)
    except KeyboardInterrupt:
        report("From an interrupt to its message", f"{time.perf_counter() - began - 2:.2f} s", "1 s")


def memory(folder):
    size = simulate(10**6, workers=None).memory_usage(deep=True).sum()
    report("A million games as a DataFrame", f"{size / 1e6:.0f} MB", "128 MB")
    # The run reads its own peak: a child's `ru_maxrss` starts at its parent's size.
    script = "import sys, venables.cli as c; c.main(sys.argv[1:]); print(open('/proc/self/status').read())"
    for name in ("games.parquet", "games.csv"):
        status = subprocess.check_output(
            [sys.executable, "-c", script, "simulate", "10000000", "-o", folder / name], text=True
        )
        peak = int(status.split("VmHWM:")[1].split()[0]) * 1024
        report(f"Peak memory, ten million games to {name}", f"{peak / 1e6:.0f} MB", "500 MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--long", action="store_true", help="also measure memory: some minutes, and Linux only"
    )
    arguments = parser.parse_args()
    simulate(10)
    with tempfile.TemporaryDirectory() as scratch:
        two, one, ratio = side_by_side(partial(our_speed, 2), our_speed)
        report("Random moves on one core", f"{one / 1e6:.0f} M/s", "none")
        report(f"Two workers ({two / 1e6:.0f} M moves/s) against one", f"{ratio:.2f}x", "1.8x")
        levels()
        start_up(Path(scratch))
        interrupt()
        if arguments.long:
            memory(Path(scratch))
