from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import PATIENCE, Widget
from tests.support import shields_of


def test_a_run_is_watched_and_one_of_its_games_replayed(lab):
    with lab.open("notebooks/08-explorer.ipynb") as page:
        widget = Widget(page)
        widget.choose("First", "level planner")
        widget.choose("Games", "1000")
        widget.click("Run")
        expect(widget.find("caption")).to_have_text("1,000 of 1,000 games, seed 1", timeout=PATIENCE)
        expect(widget.button("Stop")).to_be_disabled()
        assert widget.fits_window()
        widget.fill("Game number", "17")
        widget.click("Replay")
        row = vn.simulate(18, players=("planner", "greedy"), seed=1).iloc[17]
        assert widget.pieces() == shields_of(vn.Game(vn.recreate(row).start))
        assert widget.fits_window()
