import json
import re
from unittest import mock

import pytest

import venables as vn
from tests.classic.coach.test_coach import LEAVES_A_PIECE, MISSES_A_WIN
from tests.support import ROOT, played
from venables.classic.engine.game import content_of
from venables.site import frame

SAMPLES = ROOT / "tests/samples"
PAGES = ["home", "me", "class", *frame.TABS["Venables"], *frame.TABS["Tirnoval"]]


def test_every_page_opens_and_is_the_place_after_a_reload(new_browser):
    browser = new_browser()
    for page in PAGES:
        browser.do("go", page)
        browser.reload()
        assert browser.page == page


def test_a_reload_keeps_the_place_in_a_lesson(new_browser):
    browser = new_browser(fragment="learn")
    browser.press("Next")
    browser.press("Next")
    assert "Page 3 of" in browser.reload()
    assert "Go on learning" in browser.do("go", "home")


@pytest.mark.parametrize("page", ["play", "tirnoval-play"])
def test_a_reload_keeps_the_game_its_seats_and_the_match(new_browser, page):
    browser = new_browser(fragment=page)
    browser.do("seat 1", "random")
    browser.choose()
    before = browser.controller
    browser.reload()
    assert browser.controller.game.position == before.game.position
    assert browser.controller.seats.seating == before.seats.seating


def test_each_learner_has_their_own_lesson_and_game(new_browser):
    browser = new_browser(fragment="learn")
    browser.become("Ada")
    browser.press("Next")
    browser.do("go", "play")
    browser.choose()
    adas = browser.controller.game.position
    browser.do("go", "me")
    browser.become("Ben")
    assert "Page 1 of" in browser.do("go", "learn")
    browser.do("go", "play")
    assert not browser.controller.game.history

    browser.reload("me")
    browser.do("ask", "switch")
    browser.do("switch", next(name for name in browser.storage if name.lower().startswith("ada")))
    assert "Page 2 of" in browser.do("go", "learn")
    browser.do("go", "play")
    assert browser.controller.game.position == adas


def test_a_second_tab_does_not_write_over_the_first_ones_game(new_browser):
    one = new_browser(fragment="play")
    other = new_browser(one.storage)
    one.choose()
    other.choose()
    assert "changed in another window" in other.text
    assert other.controller.game.position == one.controller.game.position


@pytest.mark.parametrize(("page", "load"), [("play", vn.load), ("tirnoval-play", vn.tirnoval.load)])
def test_save_and_load_use_the_files_of_jupyter(new_browser, tmp_path, page, load):
    browser = new_browser(fragment=page)
    browser.choose()
    name, content = browser.download("save")
    (tmp_path / name).write_bytes(content)
    assert load(tmp_path / name).position == browser.controller.game.position

    elsewhere = new_browser(fragment=page)
    assert "broken.json" in elsewhere.upload("load", ("broken.json", content[:40]))
    assert f"Opened {name}." in elsewhere.upload("load", (name, content))
    assert elsewhere.controller.game.position == browser.controller.game.position


def test_a_hand_in_reaches_the_teacher_and_another_computer(new_browser):
    pupil = new_browser(fragment="learn")
    assert "Give your name first" in pupil.send("hand_in")
    pupil.become("=Ada <b>")
    pupil.press("Next")
    handed_in = pupil.download("hand_in")

    teacher = new_browser(fragment="class")
    assert "Left out 1 file with no progress: cat.png" in teacher.upload(
        "files", handed_in, ("cat.png", b"?")
    )
    assert "=Ada &lt;b&gt;" in teacher.download("download", "html")[1].decode()
    assert "'=Ada <b>" in teacher.download("download", "csv")[1].decode()
    assert not any("Ada" in text for text in teacher.storage.values())

    at_home = new_browser(fragment="me")
    at_home.upload("bring", handed_in)
    assert "Page 2 of" in at_home.do("go", "learn")


def test_a_kept_page_that_cannot_be_read_is_set_aside(new_browser):
    browser = new_browser(fragment="play")
    (name,) = [name for name in browser.storage if name.startswith(".pages/play")]
    browser.storage[name] = "{damaged"
    assert "cannot be read" in browser.reload()
    assert "{damaged" in browser.storage.values()
    browser.choose()


def test_refused_storage_is_said(new_browser):
    browser = new_browser(fragment="learn")
    assert "Saved in this browser" in browser.text
    assert "does not let the page store" in browser.do("storage", "")
    assert "Not being saved" in browser.text


def test_a_rebuilt_site_keeps_the_marks_in_an_edited_lesson_and_its_namesake_apart(new_browser, tmp_path):
    first, second = (
        f'[[page]]\ntitle = "{title}"\ntext = "About {title}."\n' for title in ("Frist", "Second")
    )
    heading = 'version = 1\ntitle = "Homework"\n'
    (tmp_path / "0000-a.toml").write_text(heading + first + second)
    (tmp_path / "0001-b.toml").write_text(heading + first.replace("Frist", "Other"))
    browser = new_browser(lessons=tmp_path)
    assert "Homework (a.toml)" in browser.text
    one, other = re.findall(r'data-value="(lesson-[\w-]+)"', browser.html)
    browser.do("go", one)
    browser.do("contents")
    (tmp_path / "0000-a.toml").write_text(heading + second + first.replace('"Frist"', '"First"'))
    assert "Page 2 of 2 50% done" in browser.reload()
    browser.do("go", other)
    assert "Homework 1 of 2 done Homework 0 of 1 done" in browser.do("go", "me")


def test_a_game_stays_with_a_learner_who_gives_a_name(new_browser):
    browser = new_browser(fragment="play")
    browser.choose()
    played = browser.controller.game.position
    browser.do("go", "learn")
    browser.press("Next")
    for action, value in (("ask", "rename"), ("name", "Ada"), ("rename", "")):
        browser.do(action, value)
    browser.reload("play")
    assert browser.controller.game.position == played


@pytest.mark.parametrize("game", ["", "tirnoval-"])
def test_review_opens_on_the_learners_last_game(new_browser, game):
    browser = new_browser(fragment=f"{game}replay")
    example = browser.controller.whole_game.position
    assert "an example game" in browser.html
    browser.do("go", f"{game}play")
    browser.choose()
    mine = browser.controller.game.position
    browser.do("new")
    browser.reload(f"{game}replay")
    assert browser.controller.whole_game.position == mine != example
    assert "an example game" not in browser.html


def test_the_review_button_leads_to_the_review_page_and_a_guest_gets_its_ticks(new_browser):
    browser = new_browser(fragment="play")
    game = played(vn.play(game=MISSES_A_WIN).game, "GG GR RR")
    browser.upload("load", ("game.json", json.dumps(content_of(game)).encode()))
    browser.do("review")
    assert browser.page == "replay"
    browser.tick_to_the_end()
    for label in ("Next mistake", "Try this turn again"):
        browser.press(label)
    with mock.patch("venables.common.background.wait", return_value=mock.Mock(done=False)):
        browser.do("move", "second RB")
        assert "Weighing your turn" in browser.do("move", "second RG")
    assert "This time: a good turn" in browser.tick_to_the_end()


def test_a_game_from_a_teachers_lesson_goes_on_at_the_page_of_its_own_kind(new_browser):
    browser = new_browser(fragment="class")
    browser.upload("lesson_file", ("odds.toml", (SAMPLES / "tirnoval-lesson-v1.toml").read_bytes()))
    browser.do("first_game")
    assert browser.page == "tirnoval-play"


def test_an_unnamed_players_slips_do_not_pass_to_a_new_learner(new_browser):
    browser = new_browser(fragment="play")
    game = vn.play(game=LEAVES_A_PIECE, players=("random", None)).game
    browser.upload("load", ("game.json", json.dumps(content_of(game)).encode()))
    browser.do("move", "second AB")
    assert "Your own turn" in new_browser(dict(browser.storage), "puzzles").text
    browser.do("go", "me")
    browser.become("Ben")
    assert "Your own turn" not in browser.reload("puzzles")
