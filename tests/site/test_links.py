import base64
import json
import random
import zlib

import pytest

import venables as vn
from tests.support import ROOT
from venables.classic.engine.game import content_of
from venables.site import links

SAMPLES = ROOT / "tests/samples"
LESSON = (SAMPLES / "lesson-v1.toml").read_text("utf-8")


def test_text_comes_back_also_from_a_link_that_mail_has_wrapped():
    payload = links.packed(LESSON)
    assert links.unpacked(payload) == links.unpacked(f"{payload[:70]}%0D%0A {payload[70:]}).") == LESSON


def test_a_link_that_is_cut_anywhere_is_refused():
    payload = links.packed("a game of some length")
    for length in range(len(payload) - 1):
        with pytest.raises(vn.VenablesError, match="broken or cut off"):
            links.unpacked(payload[:length])


def test_links_have_limits():
    with pytest.raises(vn.VenablesError, match="too long for a link"):
        links.packed(random.Random(1).randbytes(links.MAX_LINK).hex())
    with pytest.raises(vn.VenablesError, match="longer than the limit"):
        links.unpacked("A" * (links.MAX_LINK + 1))
    swelling = base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode()
    with pytest.raises(vn.VenablesError, match="limit"):
        links.unpacked(f"1.{swelling}")
    with pytest.raises(vn.VenablesError, match="newer version"):
        links.unpacked("2.abc")


@pytest.mark.parametrize("page", ["play", "tirnoval-play"])
def test_two_people_play_by_sending_the_link_back_and_forth(new_browser, page):
    one, other = new_browser(fragment=page), new_browser()
    for place in "01":
        one.do(f"seat {place}", "")
    for _ in range(6):
        one.choose()
        while one.controller.tick_delay() is not None:
            one.do("tick", str(one.visit.home.screen.revision))
        other.do("follow", one.link())
        assert (other.page, other.controller.game.position) == (page, one.controller.game.position)
        one, other = other, one
    assert one.controller.game.history


def test_a_link_does_not_cost_the_game_under_way(new_browser):
    browser = new_browser(fragment="play")
    browser.choose()
    mine = browser.controller.game.position
    browser.do("follow", new_browser(fragment="play").link())
    assert browser.controller.game.position != mine
    browser.reload()
    browser.do("undo")
    assert browser.controller.game.position == mine


@pytest.mark.parametrize("page", ["sandbox", "puzzles", "replay", "tirnoval-replay"])
def test_a_position_a_puzzle_or_a_replay_opens_elsewhere(new_browser, page):
    sender = new_browser(fragment=page)
    if "replay" in page:
        sender.do("seek", "7")
    receiver = new_browser(fragment=sender.link())
    assert receiver.controller.game.position == sender.controller.game.position


def test_a_lesson_travels_and_its_text_stays_text(new_browser):
    lesson = LESSON.replace("Première leçon", "<img src=x onerror=alert(1)>")
    teacher = new_browser(fragment="class")
    teacher.upload("lesson_file", ("mine.toml", lesson.encode()))
    pupil = new_browser(fragment=teacher.link())
    assert "$5 for <b>each</b>" in pupil.text
    assert "<img src=x" in pupil.do("go", "home")
    assert "<img" not in pupil.html


@pytest.mark.parametrize("page", ["play", "replay", "sandbox", "puzzles", "tirnoval-play", "lesson", "me"])
def test_a_link_with_the_wrong_content_gets_a_message(new_browser, page):
    illegal = content_of(vn.Game.new(seed=1)) | {"moves": ["<b>"]}
    browser = new_browser()
    for text in ("[]", "null", '{"game": 1, "step": "x"}', "<b>", "[" * 5000, json.dumps(illegal)):
        browser.send("follow", f"{page}={links.packed(text)}")
        assert isinstance(browser.visit.home.error, vn.VenablesError), text
        assert str(browser.visit.home.error).split()[-1] in browser.text


def test_an_unknown_page_gets_a_message(new_browser):
    assert "There is no page '<i>'" in new_browser(fragment="<i>").text


def test_the_kept_links_open(new_browser):
    for line in (SAMPLES / "links-v1.txt").read_text("utf-8").splitlines():
        link, _, expected = line.partition(" ")
        assert expected in new_browser().do("follow", link)
