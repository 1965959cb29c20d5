"""Measures what a player is built from, the master and its judges, and a class's tournament.

python benchmarks/players.py [parts] [master] [tournament] [--against CHECKOUT]

Run it on an idle machine. `--against` names another checkout, whose plain loop of moves is timed in turn.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from pathlib import Path

import venables as vn
from venables.classic.engine.board import SQUARES
from venables.common.runs.seeds import PLAY, Stream

ROOT = Path(__file__).parent.parent
ROUNDS = 21

PLAIN_LOOP = """
import random, time, venables as vn
rng, games = random.Random(1), [vn.Game.new(seed=seed) for seed in range(30)]
began = time.perf_counter()
for game in games:
    while moves := game.legal_moves():
        game.play(rng.choice(moves))
print(sum(len(game.history) for game in games) / (time.perf_counter() - began))
"""
# A class's usual first attempts: a short search for the best turn, or for the nearest capture.
QUICK_PLAYERS = (
    """import venables as vn
def play(game, rng):
    turns = vn.best_turns(game, count=1, nodes={nodes})
    return turns[0].moves if turns else rng.choice(game.legal_moves())
""",
    """import venables as vn
def play(game, rng):
    line = vn.shortest_capture(game, nodes={nodes})
    return line[0] if line else rng.choice(game.legal_moves())
""",
)


def seconds_of(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def rate_of(work, cases):
    work(cases[0])
    return statistics.median(
        len(cases) / seconds_of(lambda: deque(map(work, cases), 0)) for _ in range(ROUNDS)
    )


def parts(against):
    games = [vn.Game.new(seed=seed) for seed in range(20) for _ in range(50)]  # a search stays on one board
    for search in (vn.best_turns, vn.shortest_capture):
        print(
            f"{search.__name__}: {rate_of(partial(search, nodes=1_000), games):,.0f} calls/s (target 3,000)"
        )
    print(f"Single rollouts: {rate_of(partial(vn.rollouts, seed=1), games):,.0f} games/s (target 10,000)")
    simulate = partial(vn.simulate, 20_000, start=games[0], seed=1, workers=1, progress=False)
    ratios = [
        seconds_of(simulate) / seconds_of(lambda: [vn.rollouts(games[0], 1_000, seed=n) for n in range(20)])
        for _ in range(ROUNDS)
    ]
    print(f"Rollouts in batches of 1,000: {statistics.median(ratios):.2f}x simulate (target 0.8x)")

    def loop_in(checkout):
        return float(subprocess.check_output([sys.executable, "-c", PLAIN_LOOP], cwd=checkout))

    rounds = [(loop_in(ROOT), loop_in(against or ROOT)) for _ in range(ROUNDS)]
    print(f"A plain loop: {statistics.median(ours for ours, _ in rounds):,.0f} moves/s")
    if against:
        print(f"That is {statistics.median(a / b for a, b in rounds):.2f}x the other checkout's (target 2x)")


def master(_):
    level, thinking, judging = vn.player("master"), [], []
    vn.evaluate(vn.Game.new(seed=0))
    for seed in range(20):
        game, stream = vn.Game.new(seed=seed), Stream(seed, 0, PLAY)
        while not game.outcome and len(game.history) < 2_000:
            if (game.position.to_move == "first") == (seed % 2 == 0):
                thinking.append(seconds_of(partial(level.plan, game, stream)))
                judging.append(seconds_of(partial(vn.evaluate, game)))
                moves = level.plan(game, stream)
            else:
                moves = vn.player("expert").plan(game, stream)
            for move in moves:
                game.play(move)
    print(f"A master turn against expert: mean {statistics.mean(thinking):.3f} s (target 0.1)")
    print(f"evaluate: mean {statistics.mean(judging):.3f} s, worst {max(judging):.2f} s (target about 0.1)")

    rng, first, later = random.Random(1), [], []
    for seed in range(12):
        rules = vn.Rules(icc_wraps=seed % 2 == 1)
        board = vn.Game.new(seed=seed).position.board
        for number in range(30):
            one, other, lone = rng.sample(SQUARES, 3)
            game = vn.Game(f"{board} {one},{other} {lone} GG BB {1 + number % 2}", rules=rules)
            (later if number else first).append(seconds_of(partial(vn.solve, game)))
    print(f"Two against one, first on a board: worst {max(first):.2f} s (target 10)")
    print(f"Two against one, later: worst {1000 * max(later):.1f} ms (target 10)")


def tournament(_):
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(30):
            source = QUICK_PLAYERS[number % 2].format(nodes=50 + 30 * number)
            Path(scratch, f"student{number}.py").write_text(source, "utf-8")
        seconds = seconds_of(partial(vn.tournament.run, scratch, out=Path(scratch, "out"), seed=1))
    print(f"Thirty quick players, 8,700 games and the report: {seconds:.0f} s (target 300)")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (parts, master, tournament)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", default=list(measures))
    parser.add_argument("--against", type=Path)
    arguments = parser.parse_args()
    for name in arguments.measures:
        measures[name](arguments.against)
