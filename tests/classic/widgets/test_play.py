import re

import pytest

import venables as vn
from tests.support import OPENING, act, click_moves, constructed, shown_text


def test_only_legal_cells_respond():
    widget = vn.play(game=OPENING)
    assert re.findall(r'data-action="move" data-value="first (..)"', widget._html) == ["YG", "AB", "AR"]
    for click in ("first RR", "second GG", "second AB"):
        act(widget, "move", click)
    act(widget, "step", "first down")
    assert widget.game.moves == ()


def test_a_doubled_click_or_key_does_not_move_for_the_opponent():
    widget = vn.play(game=constructed("a1,c1", "g8,h8", G="a1", B="a2"))
    act(widget, "step", "first right")
    act(widget, "step", "first right")
    assert widget.game.moves == ("GB",)


def test_the_given_game_is_not_changed():
    game = vn.Game(OPENING)
    click_moves(vn.play(game=game), "AB")
    assert game.moves == ()


def test_players_swap_sides_keep_their_shields_and_add_up_points():
    widget = vn.play(game=vn.scenario("win").start, seed=1)
    assert "Black Tree wins Game 1 · Match 3–0" in click_moves(widget, "GB")
    assert "Red Stripe to move Game 2 · Match 3–0" in act(widget, "new")
    assert widget.game.position.to_move == "first"
    assert "Black Tree to move Game 3 · Match 3–0" in act(widget, "new")


def test_undo_takes_back_a_new_game_and_then_the_points():
    widget = vn.play(game=vn.scenario("win").start)
    click_moves(widget, "GB")
    act(widget, "new")
    assert "Game 1 · Match 3–0" in act(widget, "undo")
    assert "Game 1 · Match 0–0" in act(widget, "undo")


def test_a_seed_decides_every_opening_of_the_match():
    one, other = vn.play(seed=4), vn.play(seed=4)
    assert one.game.position == vn.Game.new(seed=4).position
    act(one, "new")
    act(other, "new")
    assert one.game.position == other.game.position != vn.Game.new(seed=4).position


def test_the_indicator_cycles_through_the_patterns_that_the_other_team_leaves_free():
    widget = vn.play(seed=1)
    names = [re.match(r"(.*?) to move", act(widget, "shield", "0"))[1] for _ in range(5)]
    assert names == ["Gold Star", "White Cross", "Green Chevron", "Purple Checks", "Black Tree"]


def test_the_move_list_groups_by_turn_and_marks_captures():
    widget = vn.play(game=constructed("a1,c1", "a2,g8,h8", cursor="GR", G="a1", B="a2"))
    assert "Black Tree GG GB× Red Stripe RG" in click_moves(widget, "GG GB RG")


def test_it_uses_no_ids_and_prints_stably():
    widget = vn.play()
    assert " id=" not in widget._html
    assert widget._repr_mimebundle_()[0]["text/plain"] == repr(vn.play())
    assert "to move" in shown_text(widget)


def test_rules_that_contradict_the_game_are_refused():
    with pytest.raises(vn.VenablesError, match="has its own rules"):
        vn.play(game=vn.Game(OPENING), rules=vn.Rules(diagonals=True))


def test_a_game_that_is_set_up_before_any_move_is_still_the_first():
    widget = vn.play(seed=1)
    act(widget, "rule pieces", "4")
    assert "Black Tree to move Game 1" in act(widget, "start")
    assert widget.game.position == vn.Game.new(seed=1, rules=vn.Rules(pieces=4)).position
    click_moves(widget, widget.game.legal_moves()[:1])
    assert "Red Stripe to move Game 2" in act(widget, "start")


def test_a_phone_shows_the_icc_that_ended_the_game():
    def in_front():
        return re.search(r'vn-front"><svg[^>]*aria-label="([\w ]+)', widget._html)[1]

    widget = vn.play(game=constructed("a1,h8", "a2", G="a1", B="a2"))
    mover = in_front()
    click_moves(widget, "GB")
    assert (widget.game.outcome.result, in_front()) == ("first", mover)
