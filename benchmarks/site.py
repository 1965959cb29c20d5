"""Measures the static site on loopback, in Chromium. Run it on an idle machine, after `npm install`.

python -m benchmarks.site
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.widgets import STOPWATCH
from tests.browser.lab import WINDOW, chromium
from tests.browser.site import PYODIDE, SUB_PATH, Visitor, compressed, serving
from venables.site.build import build

VISITS = 5
CLICKS = 60

# Presses the first screen's blue button as soon as it can be pressed, and notes when the lesson shows.
HASTY_VISITOR = """addEventListener("DOMContentLoaded", () => {
    document.querySelector(".vn-primary").click();
    new MutationObserver(() => {
        if (document.querySelector("[data-page=learn]"))
            requestAnimationFrame(() => setTimeout(() => (window.answered ??= performance.now())));
    }).observe(document.body, { attributeFilter: ["data-page"], subtree: true });
})"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def first_visit(browser, host):
    """The megabytes sent, and the seconds to the first paint and to the answer, in a fresh profile."""
    host.requests.clear()
    with browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.add_init_script(HASTY_VISITOR)
        page.goto(host.url)
        page.wait_for_function("window.answered && navigator.serviceWorker.controller", polling=500)
        sent = sum(size for _, size in host.requests)
        return sent / 1e6, page.evaluate(FIRST_PAINT) / 1000, page.evaluate("answered") / 1000


def clicks(browser, host):
    """The milliseconds from each press on the ICC to its repaint, between two people."""
    rng, page = random.Random(1), browser.new_page(viewport=WINDOW)
    visitor = Visitor(page).open(f"{host.url}#play")
    visitor.choose("Opponent", "")
    visitor.find(".vn-panel").evaluate(STOPWATCH)
    for click in range(1, CLICKS + 1):
        rng.choice(visitor.find("[data-action=move]").all()).hover()
        time.sleep(0.1)
        page.mouse.down()
        page.mouse.up()
        time.sleep(0.25)  # Playwright's polling would compete with the repaint that is being timed
        page.wait_for_function("count => window.delays.length === count", arg=click)
    return page.evaluate("window.delays")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root, serving(root) as host, chromium() as browser:
        for content in build(Path(root, SUB_PATH), pyodide=PYODIDE).values():
            compressed(content)  # as a host has done before anyone comes
        visits = [first_visit(browser, host) for _ in range(VISITS)]
        sent, painted, answered = map(statistics.median, zip(*visits, strict=True))
        print(f"A first visit, median of {VISITS}: {sent:.2f} MB compressed (target 8)")
        print(f"The first screen shows after {painted:.2f} s (target 1)")
        print(f"The first click is answered after {answered:.2f} s (target 6)")
        delays = clicks(browser, host)
        median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        print(f"Click to repaint: median {median:.0f} ms (target 100), 95th {slow:.0f} ms")
