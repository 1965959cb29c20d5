import re

import pytest
from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import Widget
from tests.support import random_game, shields_of


def short_won_game():
    games = ((seed, random_game(seed, vn.Rules(pieces=2), 60)) for seed in range(5_000))
    return next(
        (seed, game) for seed, game in games if game.outcome and game.outcome.points and len(game.moves) > 20
    )


def test_a_game_is_played_to_its_end_by_mouse_and_keys(lab):
    seed, game = short_won_game()
    with lab.run(f"vn.play(seed={seed}, rules=vn.Rules(pieces=2))") as page:
        widget = Widget(page)
        cells = page.locator(".jp-Cell").count()
        for number, result in enumerate(game.history):
            if number % 2 == 0:
                widget.play([result.move])
            else:
                widget.steer([result])
            expect(widget.find(".vn-note .vn-latest")).to_contain_text(str(result))
        assert widget.pieces() == shields_of(game)
        assert widget.fits_window()
        expect(widget.find(".vn-status")).to_contain_text("wins")
        expect(widget.find("[data-action=move]")).to_have_count(0)

        page.keyboard.press("b")  # JupyterLab would add a cell
        widget.click("New game")
        score = "{}–{}".format(
            *(game.outcome.points * (game.outcome.result == side) for side in ("first", "second"))
        )
        expect(widget.find(".vn-score")).to_have_text(f"Game 2 · Match {score}")
        expect(widget.find(".vn-status")).to_have_text("Red Stripe to move")
        assert page.locator(".jp-Cell").count() == cells


def test_previews_sliding_trails_shields_and_leaving(lab):
    with lab.run("vn.play(game=vn.scenario('details1').start)") as page:
        page.emulate_media(reduced_motion="no-preference")
        widget = Widget(page)
        expect(widget.find("[data-action=move]")).to_have_count(4)
        arrows = widget.find(".vn-arrow").filter(visible=True)

        widget.cell("GB").hover()
        expect(arrows).to_have_count(3)
        expect(widget.find(".vn-note .vn-shown")).to_contain_text("Would keep the turn")
        page.mouse.move(0, 0)
        expect(arrows).to_have_count(0)

        widget.cell("RG").focus()
        page.keyboard.press("Tab")
        expect(widget.button("green to blue: would keep the turn")).to_be_focused()
        expect(arrows).to_have_count(3)
        widget.root.evaluate("panel => { window.slid = 0; panel.ontransitionend = () => window.slid++ }")
        widget.press("Enter")
        page.wait_for_function("window.slid === 3")
        page.emulate_media(reduced_motion="reduce")

        expect(widget.find(".vn-trail")).to_have_count(3)
        widget.click(widget.button(re.compile("Trails")))
        expect(widget.find(".vn-trail")).to_have_count(0)
        widget.click("Change the shield of Black Tree")
        assert "Gold Star on c7" in widget.pieces()
        widget.click("Undo")
        assert "Gold Star on c6" in widget.pieces()

        page.keyboard.press("Escape")
        expect(page.locator(".jp-Cell:focus")).to_have_count(1)


def test_a_handler_that_raises_fails_a_browser_test(lab):
    broken = "widget = vn.play(seed=1); widget._screen.controller._new_game = lambda _: 1 / 0; widget"
    with lab.run(broken) as page:
        with pytest.raises(AssertionError, match="ZeroDivisionError"):
            Widget(page).click("New game")
        # Or else closing the notebook would report the fault again.
        page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
