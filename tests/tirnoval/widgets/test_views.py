import pytest

import venables as vn
from tests.support import ROOT, act, groups, run_ticks, shown_text, tick
from tests.tirnoval.engine.test_board import PATH
from venables import tirnoval
from venables.common.drawing.look import Look
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.engine.position import position_of
from venables.tirnoval.lessons.illustrations import illustration_scene
from venables.tirnoval.lessons.pages import pages


def choose(widget, option):
    controller = widget._screen.controller
    return act(widget, "choose", f"{controller.shown} {controller.question().options.index(option)}")


@pytest.mark.parametrize(("name", "notches", "marbles"), [("empty", 265, 0), ("setup", 0, 265)])
def test_the_empty_and_the_set_board(name, notches, marbles):
    scene = illustration_scene(name, Look())
    assert [len(groups(scene, role)) for role in ("notch", "marble", "token")] == [notches, marbles, 5]


def test_quick_win_is_a_recorded_game_that_fails_once_and_returns_with_its_marbles():
    game = tirnoval.load(ROOT / "data/tirnoval-quick-win.json")
    assert [turn.choices["target"] for turn in game.history] == PATH * 2
    assert [number for number, turn in enumerate(game.history) if not turn.captured] == [8]
    assert (game.history[9].choices["carry"] >= 10, game.outcome.winner) == (True, "green")
    scene = illustration_scene("quick_win", Look())
    assert (len(groups(scene, "arrow")), len(groups(scene, "claim"))) == (9, len(game.position.claims))


def test_the_printable_board_has_its_width():
    assert tirnoval.printable_board(width_mm=254).get_figwidth() == pytest.approx(10)


def test_a_turn_is_shown_phase_by_phase_and_a_doubled_click_counts_once():
    widget = tirnoval.play(seed=1)
    assert "1D · 4/6 1E · sure" in shown_text(widget)
    assert "recruits 1 marble" in choose(widget, "1E")
    assert "die shows" not in act(widget, "choose", "0 0")
    assert "The roll removes" not in tick(widget)
    assert "The roll removes" in tick(widget)


def test_undo_goes_back_past_the_computers_turn():
    widget = tirnoval.play(seed=1)
    choose(widget, "1D")
    assert "Red attacks" in run_ticks(widget)
    act(widget, "undo")
    assert widget.game.history == ()


def test_a_real_die_and_every_choice_can_be_asked_for():
    widget = tirnoval.play(players={"blue": None}, dice="hand")
    act(widget, "ask_all")
    assert "what does your die show" in choose(widget, "1B")
    assert "which marbles does the roll remove" in choose(widget, 1)


def test_computers_play_the_game_that_a_simulation_would_and_it_replays():
    widget = tirnoval.play(players=("rush", "builder"), seed=4)
    assert "wins by" in run_ticks(widget)
    assert widget.game.history == tirnoval.recreate(tirnoval.simulate(1, seed=4)).history
    replay = tirnoval.replay(widget.game)
    assert "wins by" not in shown_text(replay)
    assert "wins by" in act(replay, "seek", "9999")
    act(replay, "seek", "0")
    act(replay, "play_on")
    assert replay.game.history == ()


def test_seats_and_rules_are_chosen_in_the_widget():
    widget = tirnoval.play(seed=1)
    for action, value in (
        ("next_seat red", "-"),
        ("next_seat blue", ""),
        ("rule duels", "send_home"),
        ("rule defense", ""),
        ("rule center", "12"),
        ("new", ""),
    ):
        act(widget, action, value)
    assert (widget.game.colors, widget.game.rules) == (
        ("green", "blue"),
        tirnoval.Rules(duels="send_home", defense=True, center=12),
    )


def test_a_replays_game_is_the_position_on_its_board():
    game = tirnoval.load(ROOT / "data/tirnoval-quick-win.json")
    widget, steps = tirnoval.replay(game), course_of(game).steps
    for number, step in enumerate(steps[:12]):
        act(widget, "seek", number)
        assert widget.game.position == position_of(step.before)
    act(widget, "seek", len(steps))
    assert widget.game.history == game.history


def test_a_tutorial_page_is_done_by_playing_it_and_not_by_drawing_it(monkeypatch):
    widget = tirnoval.tutorial()
    controller = widget._screen.controller
    monkeypatch.setattr(controller, "render", lambda: "")
    assert not controller.step_is_done(0)
    while question := controller.question():
        choose(widget, pages()[0].choices.get(question.kind, question.default))
        run_ticks(widget)
    assert controller.step_is_done(0)


def test_a_game_against_two_computers_loads_as_that():
    widget = tirnoval.play(players=[None, None, None])
    act(widget, "file", str(ROOT / "tests/samples/tirnoval-game-v2.json"))
    assert "Game 2 · Blue: Zoë · Green: rush · Red: builder" in act(widget, "load")
    assert set(widget._screen.controller.computers) == {"green", "red"}


def test_planning_the_next_game_leaves_the_seats_of_this_one():
    widget = tirnoval.play(seed=1)
    assert "Green: a person" in act(widget, "next_seat green", "builder")
    assert "data-tick" not in widget._html
    assert "Green: builder · Red: rush" in act(widget, "new")


def test_the_tutorial_is_saved_resumed_and_leads_on_to_a_game(tmp_path):
    widget = tirnoval.tutorial(page=len(pages()), progress=tmp_path)
    while question := widget._screen.controller.question():
        choose(widget, pages()[-1].choices.get(question.kind, question.default))
        text = run_ticks(widget)
    assert "Press Play a game" in text
    assert "Next" not in text
    table = vn.read_progress(tmp_path)
    assert (len(table), list(table.query("done").attempts)) == (len(pages()), [1])
    widget = tirnoval.tutorial(progress=tmp_path)
    assert "Page 12 of 12 8% done" in shown_text(widget)
    assert "Back to the tutorial" in act(widget, "first_game")
    assert len(widget.game.colors) == 2
