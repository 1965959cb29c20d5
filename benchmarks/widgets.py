"""Measures the widgets against their targets, in real JupyterLab. Run it on an idle machine.

python -m benchmarks.widgets
"""

import random
import time

import numpy as np

import venables as vn
from tests.browser.lab import scratch_widget
from venables.classic.lessons.puzzles import DIFFICULTIES, puzzle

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
    making_puzzles()
