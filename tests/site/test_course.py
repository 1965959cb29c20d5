"""The course on the site, and what My progress and the class's report say of it."""

import venables as vn
from tests.classic.widgets.test_walk_map import A_LONG_WALK
from tests.support import constructed


def finish_a_game(browser, moves):
    game = vn.play(game=constructed("a1,h8", "a2", G="a1", B="a2"), opponent="casual").game
    browser.controller.open_game(game, "a test")
    for move in moves.split():
        browser.do("move", f"first {move}")


def test_a_stages_game_is_played_on_the_play_page_and_leads_back(new_browser):
    browser = new_browser(fragment="strategy")
    browser.do("page", "8")
    browser.press("Play casual")
    assert browser.page == "play"
    finish_a_game(browser, "GB")
    browser.reload("play")
    assert "✓ Against casual: 1 won" in browser.press("Go on learning")
    assert "Two together" in browser.press("Next topic")
    browser.reload("home")
    assert "Two together" in browser.press("Go on learning")


def test_my_progress_says_how_themes_and_slips_go_and_what_is_next(new_browser):
    browser = new_browser(fragment="puzzles")
    browser.do("difficulty", "free walk")
    for move in browser.controller.page.page.exercise.solution:
        browser.do("move", f"first {move}")
    browser.do("go", "play")
    finish_a_game(browser, "GB")
    browser.do("go", "strategy")
    browser.do("page", "10")
    text = browser.do("go", "me")
    assert "Free walk 1 of 1 at the first try, now at one shift" in text
    assert "Won against casual 0 slips in 1 turn" in text
    assert "Go on with “Keeping the turn”, at “A shift changes the map”." in text
    assert "A shift changes the map" in browser.press("Go there")


def test_a_stages_map_is_on_whatever_was_chosen_before_and_undo_takes_a_walk_back_after_a_reload(new_browser):
    browser = new_browser(fragment="play")
    for _ in range(2):
        browser.do("aid", "map")
    browser.do("go", "strategy")
    browser.do("page", "8")
    browser.press("Play casual")
    browser.controller.open_game(vn.play(game=A_LONG_WALK, opponent="casual").game, "a test")
    browser.do("walk", "first YA")
    browser.reload("play")
    browser.do("undo")
    assert (browser.controller.game.position, 'data-action="walk"' in browser.html) == (
        A_LONG_WALK.position,
        True,
    )
