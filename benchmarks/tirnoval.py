"""Measures Tirnoval's speed and its players against their targets: python benchmarks/tirnoval.py

With `--beside FOLDER`, it instead times `planner` and `random` here and in another checkout, in turns, and
checks that both play the same games.
"""

import argparse
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from venables import tirnoval

ROUNDS, GAMES = 3, 100
# It is run in each checkout's folder, and so imports that one's package.
SELF_PLAY = """
import sys, time, zlib
from venables import tirnoval
tirnoval.simulate(1)
began = time.process_time()
games = tirnoval.simulate(int(sys.argv[2]), players=[sys.argv[1]] * 2, seed=1, progress=False)
print(time.process_time() - began, zlib.crc32(games[["result", "turns", "displaced"]].to_csv().encode()))
"""


def self_play(folder, player):
    """The games a second of CPU time, and a digest of them."""
    command = [sys.executable, "-c", SELF_PLAY, player, str(GAMES)]
    seconds, digest = subprocess.check_output(command, cwd=folder, text=True).split()
    return GAMES / float(seconds), digest


def beside(other):
    for player in ("planner", "random"):
        rounds = [
            [self_play(folder, player) for folder in (Path(__file__).parents[1], other)]
            for _ in range(ROUNDS)
        ]
        here, there = (statistics.median(speed for speed, _ in runs) for runs in zip(*rounds, strict=True))
        same = len({digest for runs in rounds for _, digest in runs}) == 1
        print(
            f"{player} against itself: {here:.0f} games/s, beside {there:.0f}: {here / there:.1f}x"
            f" (target 2x). The games are {'the same' if same else 'NOT THE SAME'}."
        )


def targets():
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="a checkout of another release")
    if other := parser.parse_args().beside:
        beside(other)
    else:
        targets()
