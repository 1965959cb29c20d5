import json
import random
import re

import pytest

import venables as vn
from tests.classic.coach.test_coach import MISSES_A_WIN
from tests.support import ROOT, constructed
from venables.classic.engine.game import content_of, split_turns
from venables.site import links
from venables.tirnoval.engine.game import content_of as tirnoval_content

SAMPLES = ROOT / "tests/samples"


def link_to(content, kind="friend", to="first", game_id="0123456789ab"):
    envelope = {"format": "venables game by link", "version": 1, "id": game_id, "to": to, "game": content}
    return f"{kind}={links.packed(json.dumps(envelope))}"


def between_people(game=None, **options):
    return vn.play(game=game, opponent=None, **options).game


def make_turn(browser):
    rng = random.Random(1)
    while "Copy the link" not in browser.tick_to_the_end():
        browser.choose(rng.choice)


def finish_turn(browser):
    """Returns the link to send."""
    make_turn(browser)
    return browser.link("send")


@pytest.mark.parametrize("kind", ["friend", "tirnoval-friend"])
def test_two_friends_take_turns_and_an_old_link_changes_nothing(new_browser, kind):
    ada, ben = new_browser(fragment=kind), new_browser()
    ada.do("own_name", "Ada <b>")
    first = finish_turn(ada)
    assert "You are" in ada.text
    assert not re.search('data-action="(move|choose)"', ada.html)
    assert "This is your own link" in ada.do("follow", first)

    ben.do("follow", first)
    assert "Ada <b> · your turn" in ben.tick_to_the_end()
    assert ben.controller.kept.own.label != ada.controller.kept.own.label
    ben.send("undo")
    assert ben.controller.game.position == ada.controller.game.position
    ada.reload(finish_turn(ben))
    assert ada.controller.game.position == ben.controller.game.position

    assert "older than the game that you have" in ben.reload(first)
    assert ben.controller.game.position == ada.controller.game.position
    assert "Ada <b> · their turn" in ben.do("go", kind.replace("friend", "play"))


def test_only_a_turn_that_has_not_been_sent_can_be_taken_back(new_browser):
    game = between_people(seed=1)
    browser = new_browser(fragment=link_to(content_of(game)))
    make_turn(browser)
    assert "Your turn" in browser.do("undo")
    finish_turn(browser)
    sent = browser.controller.game.position
    browser.do("undo")
    browser.do("move", f"second {browser.controller.game.legal_moves()[0]}")
    assert browser.controller.game.position == sent


@pytest.mark.parametrize(("answer", "keeps_own"), [("keep_mine", True), ("take_link", False)])
def test_a_link_that_disagrees_asks_which_to_keep(new_browser, answer, keeps_own):
    game = between_people(seed=1)
    browser = new_browser(fragment=link_to(content_of(game)))
    browser.choose()
    mine = browser.controller.game.position
    game.play(next(move for move in game.legal_moves() if move not in browser.controller.game.moves))
    assert "differs from your game in turn 1" in browser.do("follow", link_to(content_of(game)))
    browser.do("undo")
    browser.do(answer)
    assert "differs" not in browser.reload()
    assert browser.controller.game.position == (mine if keeps_own else game.position)


def test_a_turn_that_was_made_for_you_is_pointed_out(new_browser):
    game = between_people(seed=1)
    browser = new_browser(fragment=link_to(content_of(game)))
    rng = random.Random(1)
    while len(split_turns(game.history)) < 2:
        game.play(rng.choice(game.legal_moves()))
    assert "a turn for your side that was not made" in browser.do("follow", link_to(content_of(game)))


def test_a_rematch_swaps_the_sides_and_is_the_same_game_in_both_browsers(new_browser):
    game = between_people(MISSES_A_WIN)
    start, winning_side = content_of(game), game.position.to_move
    winner, loser = new_browser(fragment="me"), new_browser(fragment="me")
    for browser, name, side in ((winner, "Ada", winning_side), (loser, "Ben", winning_side.other)):
        browser.become(name)
        browser.do("follow", link_to(start, to=side))
    for move in ("RB", "RG"):
        winner.do("move", f"{winning_side} {move}")
    assert "Rematch" not in winner.text
    ending = winner.link("send")
    loser.do("follow", ending)
    for browser in (winner, loser):
        browser.press("Rematch")
    assert (winner.controller.kept.side, loser.controller.kept.side) == (winning_side.other, winning_side)
    assert winner.controller.game.position == loser.controller.game.position
    assert winner.controller.kept.own.score > winner.controller.kept.friend.score == 0
    assert "older than the game" in loser.do("follow", ending)
    for browser in (winner, loser):
        assert [
            len(json.loads(text)["games"]) for name, text in browser.storage.items() if name[0] != "."
        ] == [1]
    loser.do("review", "before")
    assert loser.controller.whole_game.outcome


def test_a_rematch_of_tirnoval_swaps_the_colors(new_browser):
    game = vn.tirnoval.Game(["red", "green"], tokens={"red": "5A"}, marbles={"5A": "RR", "6": "N"}, seed=1)
    game = vn.tirnoval.play(game=game, players=[None, None]).game
    game.play("6", roll=6)
    browser = new_browser(fragment=link_to(tirnoval_content(game), "tirnoval-friend", "green"))
    assert "You are Green" in browser.tick_to_the_end()
    assert "You are Red Your turn · Game 2 · Match 0–1" in browser.press("Rematch")


def test_games_with_several_friends_are_listed_beside_the_own_match(new_browser):
    browser = new_browser(fragment="play")
    browser.choose()
    mine, content = browser.controller.game.position, content_of(between_people(seed=1))
    for number, side in enumerate(("first", "second", "first")):
        browser.do("follow", link_to(content, to=side, game_id=f"{number:012}"))
    browser.do("friends_name", "Cy")
    for _ in range(2):
        browser.do("go", "friend")
    listed = "My match Friend 1 · your turn Friend 2 · their turn Cy · your turn Friend 4 · your turn Play a"
    assert listed in browser.reload("play")
    assert browser.controller.game.position == mine
    browser.do("go", f"friend-{1:012}")
    assert "Friend 2" not in browser.do("remove_game")
    assert "kept in another browser" in browser.send("follow", f"friend-{1:012}")


@pytest.mark.parametrize(
    ("game", "choice", "rules", "told"),
    [
        ("", ("rule turn_limit", "2"), vn.Rules(turn_limit=2), "House rules: Turn limit 2. 2 moves left"),
        ("tirnoval-", ("rule defense", ""), vn.tirnoval.Rules(duels=True), "Rules: Duels eliminate."),
    ],
)
def test_a_game_has_the_rules_that_are_set_in_the_own_match(new_browser, game, choice, rules, told):
    browser = new_browser(fragment=f"{game}play")
    browser.do(*choice)
    browser.do("go", f"{game}friend")
    friend = new_browser(fragment=finish_turn(browser))
    assert told in friend.reload()
    assert friend.controller.game.rules == rules


@pytest.mark.parametrize(
    ("players", "rules", "message"),
    [
        ([None, None], {"duels": True, "defense": True}, "without defense"),
        ([None, None, None], {}, "for two people"),
        ([None, "rush"], {}, "for two people"),
    ],
)
def test_a_game_that_cannot_go_by_link_is_refused(new_browser, players, rules, message):
    game = vn.tirnoval.play(players=players, rules=vn.tirnoval.Rules(**rules)).game
    browser = new_browser(fragment=link_to(tirnoval_content(game), "tirnoval-friend", "red"))
    assert message in browser.text
    assert not any("friend" in name for name in browser.storage)


def test_the_kept_links_open(new_browser):
    browser = new_browser()
    for line in (SAMPLES / "game-by-link-v1.txt").read_text("utf-8").splitlines():
        link, _, expected = line.partition(" ")
        browser.do("follow", link)
        assert expected in browser.tick_to_the_end()


def games_kept(browser):
    return {
        name[:3]: len(json.loads(text)["games"]) for name, text in browser.storage.items() if name[0] != "."
    }


@pytest.mark.parametrize("kind", ["friend", "tirnoval-friend"])
def test_a_link_for_another_learner_of_this_phone_offers_to_switch(new_browser, kind):
    phone = new_browser(fragment="me")
    phone.become("Ada")
    phone.do("go", kind)
    page, first = phone.page, finish_turn(phone)
    phone.do("go", "me")
    phone.become("Ben")
    assert "for a game of Ada, and Ben is working here" in phone.do("follow", page)
    phone.do("follow", first)
    answer = finish_turn(phone)
    assert "for a game of Ada, and Ben is working here" in phone.do("follow", answer)
    assert "Who are you" not in phone.press("Still Ben")
    phone.do("follow", answer)
    phone.press("Switch to Ada")
    assert "Ben · your turn" in phone.tick_to_the_end()
    assert "Ben · your turn" in phone.reload()


def test_a_seat_that_someone_else_has_counts_only_when_it_is_claimed(new_browser):
    game = between_people(MISSES_A_WIN)
    side, ada, cy = game.position.to_move, new_browser(fragment="me"), new_browser(fragment="me")
    ada.become("Ada")
    cy.become("Cy")
    ada.do("follow", link_to(content_of(game), to=side))
    ada.do("move", f"{side} RB")
    assert "This seat is Ada's" in cy.do("follow", link_to(content_of(ada.controller.game), to=side))
    cy.do("move", f"{side} RG")
    assert "does not count for Cy" in cy.reload()
    assert (bool(cy.controller.game.outcome), games_kept(cy)) == (True, {"cy-": 0})
    cy.press("I am Ada")
    assert games_kept(cy) == {"cy-": 1}


def test_whoever_finishes_a_shared_game_gets_neither_its_result_nor_its_slips(new_browser):
    ada, cy = new_browser(fragment="me"), new_browser(fragment="me")
    ada.become("Ada")
    cy.become("Cy")
    start = vn.play(game=constructed("a1,h8", "a2", G="a1", B="a2"), opponent="random").game
    ada.do("follow", f"play={links.packed(json.dumps(content_of(start)))}")
    ada.do("move", "first GR")
    assert "does not count for Cy" in cy.do("follow", ada.link())
    for move in ("GG", "GB"):
        cy.do("move", f"first {move}")
    assert (bool(cy.controller.game.outcome), games_kept(cy)) == (True, {"cy-": 0})
    assert "does not count" not in cy.do("new")
