import base64
import csv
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


@pytest.mark.parametrize(
    "touched",
    [
        "lesson={head}{tail}",
        "les%0D%0Ason={head}%0D%0A> {tail}).",
        "Lesson%3D{head}{tail}%22%3E",
        "lesson%253D{head}{tail}?utm_source=mail",
        "lesson=3D{head}=%0A{tail}&x",
    ],
)
def test_text_comes_back_from_a_link_that_mail_has_touched(touched):
    for length in range(100, 140):
        payload = links.packed(LESSON[:length])
        assert payload[-1].isalnum()
        name, found = links.parts_of(touched.format(head=payload[:70], tail=payload[70:]))
        assert (name, links.unpacked(found)) == ("lesson", LESSON[:length])


@pytest.mark.parametrize("ending", ["", ".", ")", "%2C", "?utm_source=mail", "_", "%20"])
def test_a_pages_name_may_end_a_sentence(ending):
    assert links.parts_of(f"tirnoval-learn{ending}") == ("tirnoval-learn", None)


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


def test_shared_games_open_beside_the_learners_own_match(new_browser):
    browser = new_browser(fragment="play")
    browser.choose()
    mine = browser.controller.game.position
    game, sent = vn.play(opponent=None, seed=1).game, []
    for _ in range(4):
        game.play(game.legal_moves()[0])
        sent.append(f"play={links.packed(json.dumps(content_of(game)))}")
        browser.do("follow", sent[-1])
    assert "older than the shared game" in browser.send("follow", sent[0])
    assert "My match Shared game" in browser.reload()
    assert browser.controller.game.position == game.position
    browser.do("go", "play")
    assert browser.controller.game.position == mine


def test_a_position_opens_beside_the_sandbox_and_with_its_rules(new_browser):
    browser = new_browser(fragment="sandbox")
    mine, game = browser.controller.position, vn.Game.new(seed=1, rules=vn.Rules(quiet_opening=True))
    browser.do("follow", f"sandbox={links.packed(json.dumps(content_of(game)))}")
    assert "My sandbox Shared position" in browser.reload(browser.link())
    assert (browser.controller.position, browser.controller.rules) == (game.position, game.rules)
    browser.do("go", "sandbox")
    assert (browser.controller.position, browser.controller.rules) == (mine, vn.Rules())


@pytest.mark.parametrize("page", ["tirnoval-play", "puzzles", "replay", "tirnoval-replay"])
def test_a_game_a_puzzle_or_a_replay_opens_elsewhere(new_browser, page):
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


@pytest.mark.parametrize("page", ["play", "replay", "sandbox", "puzzles", "friend", "lesson", "me"])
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


def test_playing_a_shared_position_leaves_the_own_match_as_it_is(new_browser):
    browser = new_browser(fragment="play")
    browser.choose()
    mine = browser.controller.game.position
    for seed in range(4):
        browser.do("follow", f"sandbox={links.packed(json.dumps(content_of(vn.Game.new(seed=seed))))}")
        browser.do("play")
        browser.choose()
    browser.reload("play")
    assert browser.controller.game.position == mine


def test_an_unfinished_match_outlasts_many_games_from_the_own_sandbox(new_browser):
    browser = new_browser(fragment="play")
    browser.choose()
    mine = browser.controller.game.position
    for _ in range(4):
        browser.do("go", "sandbox")
        browser.do("play")
    browser.reload("play")
    assert browser.controller.seats.history.games[0].game.position == mine


def titles_on(browser):
    return {page: lesson.title for page, lesson in browser.visit.home._storage.lessons.items()}


def test_a_corrected_title_keeps_the_address_and_the_moves_of_an_exercise(new_browser, tmp_path):
    (file := tmp_path / "001-week.toml").write_text(LESSON, "utf-8")
    browser = new_browser(lessons=tmp_path)
    (address,) = titles_on(browser)
    browser.do("follow", address.rpartition("-")[0])  # as a release gave it out
    assert browser.page == address
    while "Moves made" not in browser.text:
        browser.do("turn_page", "1")
    browser.choose(
        lambda moves: next(it for it in moves if not browser.controller.game.preview(it[1][-2:]).ends_turn)
    )
    file.write_text(LESSON.replace("Première leçon", "Week one"), "utf-8")
    assert "Moves made: 1" in browser.reload(address)
    assert "another edition" in browser.do("follow", f"lesson={links.packed(LESSON)}")
    assert titles_on(browser) == {browser.page: "Week one"}


def test_a_corrected_link_takes_the_lessons_place_and_the_old_one_does_not_take_it_back(new_browser):
    old, new = (
        f"lesson={links.packed(text)}" for text in (LESSON, LESSON.replace("Première leçon", "Week one"))
    )
    browser = new_browser(fragment=old)
    browser.do("follow", new)
    browser.reload(old)
    assert titles_on(browser) == {browser.page: "Week one"}
    browser.press("Use the link&#39;s")
    assert titles_on(browser) == {browser.page: "Première leçon"}


def test_the_class_page_shows_games_and_forgets_its_files_when_it_is_left(new_browser):
    browser = new_browser(fragment="class")
    browser.upload("files", ("zoë.json", (SAMPLES / "progress-v3.json").read_bytes()))
    assert "beginner: 1 won" in browser.html
    header, row = csv.reader(browser.download("download", "csv")[1].decode("utf-8-sig").splitlines())
    assert list(zip(header, row, strict=True))[-5:-3] == [("Venables: games", "1"), ("Venables: won", "1")]
    browser.do("go", "home")
    browser.do("go", "class")
    assert "Zoë" not in browser.html


def test_play_counts_as_being_active(new_browser):
    browser = new_browser(fragment="play")
    browser.choose()
    (progress,) = (json.loads(text) for name, text in browser.storage.items() if name[0] != ".")
    assert progress["active"]
