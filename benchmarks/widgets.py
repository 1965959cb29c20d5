"""Measures the widgets against their targets, in real JupyterLab. Run it on an idle machine.

python -m benchmarks.widgets
"""

import random
import tempfile
import time
from pathlib import Path

import numpy as np

import venables as vn
from tests.browser.lab import scratch_widget
from venables.classic.engine.seats import two_people
from venables.classic.kind import ClassicKind
from venables.classic.lessons.puzzles import DIFFICULTIES, puzzle
from venables.common.lessons.desk import Desk
from venables.common.lessons.own_games import MAX_GAMES
from venables.common.seats import against, set_seating
from venables.common.widgets.ownership import identified, keep_finished, taken

CLICKS = 120
PUZZLES = 300

# From the pointer going down to the end of the first frame that shows the new revision.
STOPWATCH = """panel => {
    window.delays = [];
    let began = null;
    panel.addEventListener("pointerdown", event => {
        began = event.target.closest("[data-action=move]") && event.timeStamp;
    });
    new MutationObserver(() => {
        const since = began;
        began = null; // the chances bar repaints again later
        const stop = () => window.delays.push(performance.now() - since);
        if (since) requestAnimationFrame(() => setTimeout(stop));
    }).observe(panel, { attributeFilter: ["data-revision"] });
}"""


def click_to_repaint():
    rng = random.Random(1)
    with scratch_widget("vn.play(seed=1, coaching=True)") as widget:
        page = widget.page
        widget.click("Slips")  # it would wait for an answer
        widget.root.evaluate(STOPWATCH)
        for click in range(1, CLICKS + 1):
            rng.choice(widget.find("[data-action=move]").all()).hover()
            time.sleep(0.1)
            page.mouse.down()
            page.mouse.up()
            time.sleep(0.25)  # Playwright's polling would compete with the repaint that is being timed
            page.wait_for_function("count => window.delays.length === count", arg=click)
            if click % 60 == 0:
                widget.click("New game")
        median, slow = np.percentile(page.evaluate("window.delays"), [50, 95])
    print(
        f"Click to repaint, coaching on: median {median:.0f} ms (target 100), 95th {slow:.0f} ms (target 200)"
    )


def bytes_a_click():
    widgets = {
        "play": vn.play(seed=1, coaching=True),
        "sandbox": vn.sandbox(seed=1),
        "Tirnoval": vn.tirnoval.play(seed=1),
    }
    for name, widget in widgets.items():
        sent, whole = len(widget.get_state()["_page"]), len(widget._html.encode())
        print(f"A click in {name} sends {sent / 1000:.1f} KB, for a page of {whole / 1000:.0f} KB")


def clicks_as_games_add_up():
    """Python's share of a click, for a learner without games and for one with all that are kept."""
    folder = Path(tempfile.mkdtemp())
    desk, kind = Desk(folder / "many.json"), ClassicKind()
    for row in vn.simulate(MAX_GAMES, players=("casual", "casual"), seed=1).itertuples():
        seating = taken(against("casual", two_people()), "first", desk.progress)
        keep_finished(kind, identified(kind, set_seating(vn.recreate(row), seating)), desk)
    widgets = {name: vn.play(seed=1, progress=folder / f"{name}.json") for name in ("none", "many")}
    seconds, rng = {name: [] for name in widgets}, random.Random(1)
    for _ in range(CLICKS):
        game = widgets["none"].game
        click = (
            ("new", "")
            if game.outcome
            else ("move", f"{game.position.to_move} {rng.choice(game.legal_moves())}")
        )
        for name, widget in widgets.items():
            began = time.perf_counter()
            widget._screen.receive(*click)
            seconds[name].append(time.perf_counter() - began)
    for name, count in (("none", 0), ("many", MAX_GAMES)):
        median, slow = 1000 * np.percentile(seconds[name], [50, 95])
        size = (folder / f"{name}.json").stat().st_size / 1000
        print(f"With {count:,} games, in {size:.0f} KB, a click takes {median:.1f} ms; 95th {slow:.1f} ms")


def making_puzzles():
    for difficulty in DIFFICULTIES:
        seconds = []
        for number in range(PUZZLES):
            began = time.perf_counter()
            puzzle(1, number, difficulty)
            seconds.append(time.perf_counter() - began)
        print(f"The slowest of {PUZZLES} {difficulty} puzzles: {max(seconds):.2f} s (target 1)")


if __name__ == "__main__":
    click_to_repaint()
    bytes_a_click()
    clicks_as_games_add_up()
    making_puzzles()
