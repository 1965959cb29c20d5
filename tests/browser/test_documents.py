"""The class's grid and the tournament's report, on a small phone."""

import json

import pytest

from tests.support import ROOT
from venables.cli import main

NAME = "maximiliana_featherstonehaugh"
TOO_WIDE = """[...document.querySelectorAll("html, .scroll, tbody th:not(.grid *)")]
    .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.outerHTML.slice(0, 80))"""


@pytest.fixture
def phone(browser):
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        yield page


def test_the_class_grid_needs_no_sideways_scrolling(phone, tmp_path):
    progress = json.loads((ROOT / "tests/samples/progress-v1.json").read_text("utf-8"))
    (tmp_path / "one.json").write_text(json.dumps(progress | {"learner": NAME}), "utf-8")
    assert main(["progress", str(tmp_path), "--out", str(tmp_path / "class.html")]) == 0
    phone.goto((tmp_path / "class.html").as_uri())
    assert phone.locator("td.mark:visible").count() == phone.locator("th.step:visible").count() > 10
    assert phone.evaluate(TOO_WIDE) == []


def test_the_leaderboard_shows_whole_names_and_both_intervals(phone, tmp_path):
    (tmp_path / f"{NAME}.py").write_text("def play(game, rng): return 'nowhere'", "utf-8")
    options = ["--games=2", "--seed=1", "--yardsticks=greedy", "--out", str(tmp_path / "out")]
    assert main(["tournament", str(tmp_path), *options]) == 0
    phone.goto((tmp_path / "out/index.html").as_uri())
    assert phone.locator(".board tbody tr").first.locator("small:visible").count() == 2
    assert phone.evaluate(TOO_WIDE) == []
