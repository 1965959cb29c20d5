import re
import threading

import pytest

import venables as vn
from tests.support import act, click_moves, constructed, refusal, run_ticks, shown_text, tick, wanderer
from venables.classic.kernel import loader


@pytest.mark.slow
def test_two_computers_play_the_game_that_a_simulation_would():
    widget = vn.play(players=("planner", "beginner"), seed=6)
    run_ticks(widget)
    assert widget.game.moves == vn.recreate(vn.simulate(1, players=("planner", "beginner"), seed=6)).moves


def test_the_computer_moves_once_a_tick_and_clicks_out_of_turn_do_nothing():
    widget = vn.play(opponent="random", side="second", seed=1)
    click_moves(widget, widget.game.legal_moves()[:1])
    act(widget, "step", "first up")
    assert widget.game.moves == ()
    revision = widget._screen.revision
    while not widget.game.moves:
        revision = widget._screen.revision
        tick(widget)
    act(widget, "tick", revision)  # from a second view of the widget
    assert len(widget.game.moves) == 1


def test_undo_goes_back_to_the_learners_own_last_move():
    widget = vn.play(opponent=wanderer, seed=1)
    click_moves(widget, "BR GR RR")
    run_ticks(widget)
    assert len(widget.game.moves) > 3
    act(widget, "undo")
    assert widget.game.moves == ("BR", "GR")


def test_it_stays_alive_while_the_computer_thinks_and_drops_an_outdated_plan(monkeypatch):
    may_answer = threading.Event()

    def slow(game, rng):
        may_answer.wait()
        return wanderer(game, rng)

    widget = vn.play(opponent=slow, seed=1)
    click_moves(widget, "BR GR RR")
    monkeypatch.setattr(loader.kernel.compiling, "is_set", lambda: True)
    assert loader.kernel.message in tick(widget)
    act(widget, "undo")
    may_answer.set()
    tick(widget)
    assert widget.game.moves == ("BR", "GR")


def test_a_failing_player_is_named_and_pauses_the_game():
    widget = vn.play(opponent=vn.player(lambda game, rng: "nonsense", name="<b>mine"), side="second", seed=1)
    with pytest.raises(vn.PlayerError):
        run_ticks(widget)
    assert "The player '<b>mine' returned 'nonsense'" in shown_text(widget)
    assert "data-tick" not in widget._html
    assert "<b>mine" not in widget._html


def test_level_side_and_rules_are_chosen_in_the_widget():
    widget = vn.play(seed=1)
    for action, value in (
        ("seat 1", "random"),
        ("side", "first"),
        ("rule diagonals", ""),
        ("rule pieces", "3"),
        ("new", ""),
    ):
        act(widget, action, value)
    assert widget.game.rules == vn.Rules(diagonals=True, pieces=3)
    assert "data-tick" not in widget._html
    act(widget, "new")
    assert "data-tick" in widget._html


def test_the_icc_map_agrees_with_the_engine():
    widget = vn.play(game=constructed("a1,c1,e1,h3", "a2,h8", G="a1 c1", B="a2 c2", R="e1", Y="e2"))
    act(widget, "aid", "map")
    labels = re.findall(r'class="vn-count".*?>([^<>]+)</text>', widget._html)
    assert labels == ["1×", "1▪", "2»", "1▪"]  # the capture moves two pieces, and takes one
    assert "green to blue: would end the turn" in widget._html


def test_a_hint_comes_in_three_steps():
    widget = vn.play(seed=1)
    act(widget, "aid", "hints")
    act(widget, "sight", "5")
    assert "A capture is three moves away" in shown_text(widget)
    assert "vn-cursor-step" not in widget._html
    assert "Play blue to red" in act(widget, "hint")
    assert "Route: BR GR RR" in act(widget, "hint")
    assert widget._html.count("vn-cursor-step") == 3


def test_saving_asks_before_replacing_and_loading_loses_nothing(tmp_path):
    widget = vn.play(seed=1)
    act(widget, "file", str(tmp_path / "game.json"))
    assert "Cannot read" in refusal(widget, "load")
    act(widget, "save")
    click_moves(widget, "BR")
    assert "already exists" in refusal(widget, "save")
    act(widget, "load")
    assert widget.game.moves == ()
    act(widget, "undo")
    assert widget.game.moves == ("BR",)
    assert "already exists" in refusal(widget, "save")
    assert "Saved" in act(widget, "save")
    assert vn.load(tmp_path / "game.json").moves == ("BR",)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent": "expret"}, "Did you mean"),
        ({"opponent": "greedy", "players": (None, None)}, "not both"),
        ({"side": "left"}, "Unknown side"),
        ({"pace": -1}, "pace must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.play(**options)
