"""The seats, where they are particular to Venables: sides that swap, shields and points."""

import pytest

import venables as vn
from tests.support import ROOT, act, click_moves, groups, refusal, run_ticks, shown_text, tick
from tests.test_contract_seats import loading, occupants, saved
from venables.classic.drawing import animation
from venables.classic.drawing.shields import SHIELDS
from venables.classic.engine.seats import SHIELD_NAMES
from venables.cli import main
from venables.common.seats import seating_of

# Zoë has Gold Star and the second side in game 2, leads 3–0, and is in the middle of a turn.
SAMPLE = ROOT / "tests/samples/game-v2.json"
LEVEL = "greedy(nodes=300)"


def test_every_shield_that_a_record_may_name_can_be_drawn():
    assert tuple(SHIELDS) == SHIELD_NAMES


def test_the_computer_does_not_finish_the_turn_of_a_person_who_moved_second():
    widget = loading(vn.play(opponent="beginner"), SAMPLE)
    assert not widget.game.history[-1].ends_turn
    assert "Gold Star (Zoë) to move Game 2 · Match 3–0" in tick(widget)
    assert (widget.game.moves, occupants(widget)) == (vn.load(SAMPLE).moves, ["Zoë", LEVEL])


def test_each_load_of_a_finished_game_shows_the_same_score(tmp_path):
    widget = vn.play(game=vn.scenario("win").start)
    click_moves(widget, "GB")
    saved(widget, tmp_path / "won.json")
    for _ in range(3):
        assert "Game 1 · Match 3–0" in act(widget, "load")


def test_the_replay_the_gif_and_the_transcript_give_each_move_to_its_shield(monkeypatch, capsys):
    game, replay = vn.load(SAMPLE), vn.replay(SAMPLE)
    assert f"Red Stripe ({LEVEL}): {game.history[0]}" in act(replay, "seek", "1")
    assert f"Gold Star (Zoë): {game.history[-1]}" in act(replay, "seek", "999")

    frames = []
    monkeypatch.setattr(animation, "write_gif", lambda path, scene, *_: frames.append(scene(0)))
    assert main(["replay", str(SAMPLE), "--gif", "unwritten.gif"]) == 0
    pieces = {piece.attributes["aria-label"] for piece in groups(frames[0], "piece")}
    assert {f"Gold Star on {square}" for square in game.start.pieces.second} <= pieces
    lines = capsys.readouterr().out.splitlines()
    assert lines[:3] == [
        "Second: Zoë, with Gold Star",
        f"First: {LEVEL}, with Red Stripe",
        "Game 2 of a match that stood at 3–0.",
    ]
    assert lines[-2].startswith(f"   2. second Gold Star (Zoë): {game.moves[-1]}")


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ({}, [("second", "Zoë", "Gold Star"), ("first", LEVEL, "Red Stripe")]),
        ({"opponent": "random"}, [("second", "Zoë", "Gold Star"), ("first", "random", "Red Stripe")]),
        ({"players": ("random", None)}, [("second", "random", "Gold Star"), ("first", "", "Red Stripe")]),
    ],
)
def test_arguments_overrule_the_seats_of_a_game(options, seats):
    seating = seating_of(vn.play(game=vn.load(SAMPLE), **options).game)
    assert [(seat.side, seat.occupant, seat.shield) for seat in seating.seats] == seats


def test_asking_for_the_second_side_moves_the_players_and_not_the_shields():
    seating = seating_of(vn.play(game=vn.play(opponent="random").game, side="second").game)
    assert [(seat.side, seat.player, seat.shield) for seat in seating.seats] == [
        ("second", None, "Red Stripe"),
        ("first", "random", "Black Tree"),
    ]


def test_an_opponent_replaces_the_computer_in_either_seat():
    game = vn.play(players=("greedy", None), seed=1).game
    assert seating_of(vn.play(game=game, opponent="random").game).at("second").player is None


def test_the_answer_to_who_plays_which_side_holds(tmp_path):
    vn.Game.new(seed=1).save(tmp_path / "game.json")
    widget = loading(vn.play(), tmp_path / "game.json")
    for action, value in (("seat 0", "random"), ("name 1", "Bo"), ("seated", "")):
        act(widget, action, value)
    assert "Red Stripe (Bo) to move" in run_ticks(widget)
    assert {result.side for result in widget.game.history} == {"first"}


def test_a_level_that_cannot_be_made_is_asked_about_and_equal_shields_are_refused(tmp_path):
    text, path = SAMPLE.read_text("utf-8"), tmp_path / "game.json"
    path.write_text(text.replace("nodes=300", "nodes=0"), "utf-8")
    widget = loading(vn.play(), path)
    assert "not given the player 'greedy(nodes=0)'" in shown_text(widget)
    path.write_text(text.replace("Gold Star", "Red Stripe"), "utf-8")
    assert "a shield of its own" in refusal(widget, "load")


def test_going_back_to_the_sandbox_keeps_the_match():
    widget = vn.sandbox(vn.scenario("win").start)
    act(widget, "play")
    click_moves(widget, "GB")
    act(widget, "leave")
    assert "Match 3–0" in act(widget, "return")
    act(widget, "leave")
    assert "Match 0–0" in act(widget, "play")
    assert "Match 3–0" in act(widget, "undo")


def test_a_stored_player_with_the_name_of_a_level_and_of_your_own_is_asked_about(tmp_path):
    saved(vn.play(opponent="casual"), tmp_path / "match.json")
    mine = vn.player(lambda game, rng: game.legal_moves()[0], name="casual")
    widget = loading(vn.play(opponent=mine), tmp_path / "match.json")
    assert "the name of a built-in one, and also of one that you gave" in shown_text(widget)
    act(widget, "seated")
    assert "casual (own)" in occupants(widget)
