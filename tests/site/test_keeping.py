"""Nothing is lost at a reload, or to another tab."""

import json

import pytest

from tests.support import ROOT
from venables.site import links
from venables.site.preferences import preferences_of

SAMPLES = ROOT / "tests/samples"


def learners_in(browser):
    return [name for name in browser.storage if not name.startswith(".")]


def test_a_tab_that_is_starting_keeps_what_another_saves_meanwhile(new_browser):
    first = new_browser(fragment="learn")
    second = new_browser(first.storage)
    second.reload("puzzles", meanwhile=lambda: [first.press("Next") for _ in range(2)])
    assert "Puzzle 1" in second.text
    assert "Page 3 of" in first.reload("learn")
    assert len(learners_in(first)) == 1


def test_two_tabs_on_a_first_visit_make_one_learner(new_browser):
    browser = new_browser()
    browser.storage.clear()
    browser.reload("me", meanwhile=lambda: new_browser(browser.storage))
    assert (browser.page, len(learners_in(browser))) == ("me", 1)


def test_opening_the_menu_to_give_a_name_leaves_no_unnamed_learner_behind(new_browser):
    browser = new_browser(fragment="learn")
    browser.do("drawer")
    browser.become("Ada")
    assert [name[:3] for name in learners_in(browser)] == ["ada"]


def test_a_click_is_made_again_on_its_own_page_if_another_tab_saved_first(new_browser):
    first = new_browser(fragment="learn")
    second = new_browser(first.storage, "tirnoval-learn")
    assert "Page 2 of" in first.send("turn_page", "1", meanwhile=lambda: second.press("Next"))
    assert first.page == "learn"
    assert "Page 2 of" in first.reload("tirnoval-learn")


def test_a_painted_board_without_pieces_outlasts_a_reload(new_browser):
    browser = new_browser(fragment="sandbox")
    rules = ("rule quiet_opening", ""), ("rule min_pieces", "4")
    for action, value in (*rules, ("clear", ""), ("tool", "A"), ("square", "a1"), ("square", "a2")):
        browser.do(action, value)
    painted = browser.controller
    browser.reload()
    assert (browser.controller.position, browser.controller.rules) == (painted.position, painted.rules)
    browser.do("square", "a1")


def test_an_unfinished_puzzle_outlasts_a_reload_and_stays_with_its_learner(new_browser):
    browser = new_browser(fragment="puzzles")
    browser.become("Ada")
    browser.do("follow", f"puzzles={links.packed('Seed 1, easy 2')}")
    first, *rest = browser.controller.page.page.exercise.solution
    browser.do("move", f"{browser.controller.game.position.to_move} {first}")
    assert "Moves made: 1" in browser.reload()
    browser.become("Ben")
    assert "Moves made: 0" in browser.text
    browser.do("ask", "switch")
    browser.do("switch", next(name for name in browser.storage if name.startswith("ada")))
    for move in rest:
        browser.do("move", f"{browser.controller.game.position.to_move} {move}")
    assert "1 solved 1 at par" in browser.text
    assert not any(name.startswith(".pages/puzzles") for name in browser.storage)


def test_a_turn_of_tirnoval_that_is_half_made_outlasts_a_reload(new_browser):
    browser = new_browser(fragment="tirnoval-learn")
    browser.tick_to_the_end()
    browser.choose()
    (made,) = browser.controller.game.history
    browser.reload()
    assert browser.controller.game.history == (made,)


def test_aids_pace_and_palette_outlast_a_reload_and_hold_on_other_pages(new_browser):
    browser = new_browser(fragment="sandbox")
    browser.do("go", "play")
    for action, value in (("aid", "threats"), ("pace", "0.3"), ("palette", ""), ("sight", "3")):
        browser.do(action, value)
    chosen = preferences_of(browser.controller)
    browser.do("go", "sandbox")
    assert browser.controller.look.palette == "colorblind"
    browser.reload("play")
    assert preferences_of(browser.controller) == chosen
    assert (chosen["aid threats"], chosen["aid hints"], chosen["pace"]) == (True, False, "0.3")
    browser.do("go", "me")
    browser.become("Ben")
    browser.become("Cy")
    browser.do("go", "play")
    assert not preferences_of(browser.controller)["palette"]


@pytest.mark.parametrize("version", [1, 2])
def test_the_kept_storage_of_a_browser_opens_whole(new_browser, version):
    browser = new_browser(json.loads((SAMPLES / f"browser-storage-v{version}.json").read_text("utf-8")))
    assert browser.page == "replay"
    assert "Page 3 of" in browser.do("go", "learn")
    assert "Ada" in browser.text
    for page in ("play", "tirnoval-play"):
        browser.do("go", page)
        assert browser.controller.game.history
    if version > 1:
        assert "Ben · their turn" in browser.do("go", "play")
        assert browser.controller.aids.chosen == {"threats"}
        assert "Moves made: 1" in browser.do("go", "puzzles")
        browser.do("go", "sandbox")
        assert not any(browser.controller.position.pieces)
    browser.do("go", "replay")
    assert browser.controller.playback.shown == 5
