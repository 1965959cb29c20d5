"""Times the coach's review of 60 turns, in CPython and on the static site.

python -m benchmarks.coach
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

import venables as vn
from tests.browser.lab import WINDOW, chromium
from tests.browser.site import PYODIDE, SUB_PATH, Visitor, serving
from venables.classic.coach.exchanges import best_exchange, captures
from venables.classic.engine.game import content_of, first_moves, turn_ends
from venables.site import links
from venables.site.build import build

GAMES, TURNS = 5, 60


def long_games():
    table = vn.simulate(200, players=("casual", "casual"), seed=1)
    games = (vn.recreate(row) for _, row in table[table.turns >= TURNS].head(GAMES).iterrows())
    return [first_moves(game, turn_ends(game)[TURNS]) for game in games]


def in_cpython(game, **sight):
    best_exchange.cache_clear()
    captures.cache_clear()
    began = time.perf_counter()
    vn.review(game, **sight)
    return time.perf_counter() - began


def on_the_site(games, sight):
    """From following a replay's link until the summary is there."""
    with tempfile.TemporaryDirectory() as root, chromium() as browser:
        build(Path(root, SUB_PATH), pyodide=PYODIDE)
        with serving(Path(root)) as site:
            visitor = Visitor(browser.new_page(viewport=WINDOW)).open(site.url)
            visitor.follow("#play")
            with visitor.in_menu():
                visitor.choose("The coach sees", sight)
            for game in games:
                link = links.packed(json.dumps({"game": content_of(game), "step": 0}))
                began = time.perf_counter()
                visitor.follow(f"#replay={link}")
                visitor.page.wait_for_function("document.querySelector('.vn-summary b')")
                yield time.perf_counter() - began
                visitor.follow("#me")


def report(name, seconds, target=""):
    print(f"{name}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s {target}")


if __name__ == "__main__":
    games = long_games()
    in_cpython(games[0])
    for sight in ({"sight": 5}, {"shifts": 2}, {"shifts": 3}, {"shifts": 4}):
        target = "(target: twice that of sight 5)" if sight == {"shifts": 2} else ""
        report(f"CPython, {sight}", [in_cpython(game, **sight) for game in games], target)
    report("The site, five moves", list(on_the_site(games, "5")))
    report("The site, two shifts", list(on_the_site(games, "2 shifts")), "(target: twice the above)")
