"""Measures the plain players against their compiled namesakes, and every player's time in Pyodide.

python -m benchmarks.plain_players [scores] [times]

The times need Node.js, and the copy of Pyodide that the site's tests use.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, stdev

import venables as vn
from tests.browser.site import PYODIDE
from venables.classic.engine.game import replayed
from venables.classic.kernel.levels import LEVELS
from venables.common.runs.seeds import PLAY, Stream
from venables.site.build import build

OPENINGS = 200
MAX_TURNS = 1_000
POINTS = {"won": 1, "drawn": 0.5, "unfinished": 0.5, "lost": 0}

# Pyodide has no clock for processor time, so Node.js lends its own.
RUN_IN_PYODIDE = """
import { readFileSync } from "node:fs";
const [loader, archive, program] = process.argv.slice(1);
const pyodide = await (await import(loader)).loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(archive)), "zip");
pyodide.globals.set("milliseconds", () => (process.cpuUsage().user + process.cpuUsage().system) / 1000);
pyodide.runPython(program);
"""

TIME_TURNS = """
from collections import Counter
from statistics import mean

import venables as vn
from venables import tirnoval
from venables.classic.engine.game import replayed
from venables.classic.kernel.levels import LEVELS
from venables.common.runs.seeds import PLAY, Stream
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.players.strategies import STRATEGIES

PLAIN = [name for name in LEVELS if name not in ("random", "master")]
MAX_TURNS = 200
LARGEST = vn.Rules(pieces=16, diagonals=True, icc_wraps=True)


def venables_turns(name, rules, games):
    for seed in range(games):
        game = vn.Game.new(seed=seed, rules=rules)
        for _ in range(MAX_TURNS):
            if game.outcome:
                break
            began = milliseconds()
            moves = vn.player(name).plan(game, Stream(seed, 0, PLAY))
            yield milliseconds() - began
            replayed(game, moves)


def tirnoval_turns(name, games):
    for seed in range(games):
        game, spent = tirnoval.Game(4, seed=seed), Counter()
        while not game.outcome and (turn := course_of(game).state.turns) < MAX_TURNS:
            began = milliseconds()
            if course_of(game).state.phase == "roll":
                game.decide()
            else:
                tirnoval.player(name).act(game)
            spent[turn] += milliseconds() - began
        yield from spent.values()


def report(label, times):
    times = list(times)
    print(f"{label}: mean {mean(times):.1f} ms, worst {max(times):.0f} ms in {len(times)} turns")


for name in PLAIN:
    report(name, venables_turns(name, vn.Rules(), games=10))
for name in (*PLAIN, "planner(nodes=5000000)"):
    report(f"{name}, largest variant", venables_turns(name, LARGEST, games=3))
for name in STRATEGIES:
    report(f"Tirnoval's {name}", tirnoval_turns(name, games=5))
"""


def plain_result(level, opening, plain_side):
    game, stream = vn.Game.new(seed=opening), Stream(opening, 0, PLAY)
    for _ in range(MAX_TURNS):
        if game.position.to_move == plain_side:
            replayed(game, level.plain_plan(game, stream.at(len(game.history))))
        else:
            replayed(game, level.plan(game, stream))
        if game.outcome:
            return {plain_side: "won", "draw": "drawn"}.get(game.outcome.result, "lost")
    return "unfinished"


def scores():
    for level in (vn.player(name) for name in LEVELS if name not in ("random", "master")):
        pairs = [[plain_result(level, n, side) for side in ("first", "second")] for n in range(OPENINGS)]
        by_opening = [mean(POINTS[result] for result in pair) for pair in pairs]
        margin = 1.96 * stdev(by_opening) / OPENINGS**0.5
        counts = dict(Counter(result for pair in pairs for result in pair))
        print(f"{level.name}: {mean(by_opening):.1%} ± {margin:.1%} {counts} (target 40 to 60%)", flush=True)


def times():
    with tempfile.TemporaryDirectory() as folder:
        (archive,) = (Path(folder, name) for name in build(Path(folder)) if name.endswith("python.zip"))
        loader = (PYODIDE / "pyodide.mjs").resolve().as_uri()
        subprocess.run(
            ["node", "--input-type=module", "-e", RUN_IN_PYODIDE, loader, archive, TIME_TURNS], check=True
        )


if __name__ == "__main__":
    for part in sys.argv[1:] or ("scores", "times"):
        {"scores": scores, "times": times}[part]()
