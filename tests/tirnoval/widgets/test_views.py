import re

import pytest
from PIL import Image

import venables as vn
from tests.support import ROOT, act, groups, refusal, run_ticks, shown_text, tick
from tests.tirnoval.engine.test_board import PATH
from venables import tirnoval
from venables.common.drawing.look import Look
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.engine.position import position_of
from venables.tirnoval.lessons.illustrations import illustration_scene
from venables.tirnoval.lessons.lesson import load_lesson

LESSON = load_lesson()


def phases_of(widget):
    controller = widget._screen.controller
    return getattr(controller, "page", controller).phases


def choose(widget, option):
    phases = phases_of(widget)
    return act(widget, "choose", f"{phases.shown} {phases.question().options.index(option)}")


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


@pytest.mark.slow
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


def test_the_menu_first_asks_with_whom_and_never_shows_two_lists_for_a_color():
    widget = tirnoval.play(seed=1)
    assert "Alone Against computers With friends" in act(widget, "drawer")
    for section, lists in (
        ("Colors, rules and dice of the new game", 5),
        ("Names and seats in this game", 2),
    ):
        act(widget, "section", section)
        assert len(re.findall(r'data-change="(next_)?seat ', widget._html)) == lists
    for choices, line_up in (
        ({"company": "alone"}, "Green: a person"),
        (
            {"company": "computers", "computers": 2, "level": "planner"},
            "Green: a person · Red: planner · Yellow: planner",
        ),
        (
            {"company": "friends", "people": 2, "computers": 1},
            "Green: a person · Red: a person · Yellow: rush",
        ),
    ):
        for action, value in choices.items():
            act(widget, action, value)
        assert act(widget, "new").startswith(f"{line_up} Undo")


def test_a_game_that_replaces_an_untouched_one_has_its_number_and_its_dice():
    widget, first = tirnoval.play(seed=1), tirnoval.Game(1, seed=1)
    act(widget, "company", "alone")
    assert "Game 2" not in act(widget, "new")
    assert widget.game.play("1D").choices == first.play("1D").choices
    choose(widget, "1D")
    assert "Game 2" in act(widget, "new")


@pytest.mark.parametrize(
    ("duels", "stakes"), [("eliminate", "you are out of the game"), ("send_home", "you go home")]
)
def test_a_defense_is_asked_in_words_with_the_odds_that_the_die_bears_out(duels, stakes):
    marbles = {"3I": "G", "4F": "RR", "4A": "RR", "4E": ""}
    rules = tirnoval.Rules(duels=duels, defense=True)
    game = tirnoval.Game(2, rules=rules, tokens={"green": "3I", "red": "4A"}, marbles=marbles)
    holding = {
        brought: sum(not game.copy().play("4F", defense=brought, roll=roll).captured for roll in range(1, 7))
        for brought in (None, 0, 2)
    }
    assert holding == {None: 0, 0: 1, 2: 3}
    shown = choose(widget := tirnoval.play(game=game), "4F")
    if duels == "eliminate":  # the attacker must say it twice
        shown = choose(widget, "4F")
    assert f"If you lose, {stakes}" in shown
    assert "Stay away: no chance to keep the claim Defend with the token alone: 1/6" in shown
    assert "Defend with 2 marbles: 3/6 to win" in shown


def test_a_lessons_blue_button_is_the_choice_that_its_page_suggests():
    widget = tirnoval.tutorial(page=[page.title for page in LESSON.pages].index("Defense") + 1)
    choose(widget, "4F")
    assert re.search(r"vn-primary[^>]*>([^<:]+)", widget._html)[1] == "Defend with 3 marbles"


def test_a_supply_draw_heads_its_own_turn_in_the_log():
    game = next(page.game for page in LESSON.pages if page.title == "Supply").copy()
    game.play("3J", roll=6)
    headings = re.findall(r'class="vn-turn">([^<]+)', tirnoval.play(game=game)._html)
    assert headings == ["Green draws a marble from home."]


def test_an_exercise_opens_zoomed_with_no_name_over_its_marbles_and_tells_those_at_home():
    widget = tirnoval.tutorial(exercise=1)
    assert ("vn-zoomed" in widget._html, "vn-large-name" in widget._html) == (True, False)
    assert "Marbles at home: Green 0" in shown_text(widget)


def test_a_replays_game_is_the_position_on_its_board():
    game = tirnoval.load(ROOT / "data/tirnoval-quick-win.json")
    widget, steps = tirnoval.replay(game), course_of(game).steps
    for number, step in enumerate(steps[:12]):
        act(widget, "seek", number)
        assert widget.game.position == position_of(step.before)
    act(widget, "seek", len(steps))
    assert widget.game.history == game.history


def test_a_tutorial_page_is_done_by_playing_it_and_not_by_drawing_it(monkeypatch, tmp_path):
    widget = tirnoval.tutorial(progress=tmp_path)
    monkeypatch.setattr(widget._screen.controller, "render", lambda: "")
    assert vn.read_progress(tmp_path).done.sum() == 0
    while question := phases_of(widget).question():
        choose(widget, LESSON.pages[0].choices.get(question.kind, question.default))
        run_ticks(widget)
    assert vn.read_progress(tmp_path).done.sum() == 1


def test_a_game_against_two_computers_loads_as_that():
    widget = tirnoval.play(players=[None, None, None])
    act(widget, "file", str(ROOT / "tests/samples/tirnoval-game-v2.json"))
    assert "Game 2 · Blue: Zoë · Green: rush · Red: builder" in act(widget, "load")
    assert set(widget._screen.controller.seats.computers) == {"green", "red"}


def test_planning_the_next_game_leaves_the_seats_of_this_one():
    widget = tirnoval.play(seed=1)
    assert "Green: a person" in act(widget, "next_seat green", "builder")
    assert "data-tick" not in widget._html
    assert "Green: builder · Red: rush" in act(widget, "new")


def test_the_tutorial_is_saved_resumed_and_leads_on_to_a_game(tmp_path):
    widget = tirnoval.tutorial(page=len(LESSON.pages), progress=tmp_path)
    while question := phases_of(widget).question():
        choose(widget, LESSON.pages[-1].choices.get(question.kind, question.default))
        text = run_ticks(widget)
    assert "On to a game" in text
    assert "Next" not in text
    table = vn.read_progress(tmp_path)
    assert (len(table), list(table.query("done").attempts)) == (len(LESSON.steps), [1])
    widget = tirnoval.tutorial(progress=tmp_path)
    assert "Page 12 of 12 0% done" in shown_text(widget)
    assert "Back to the tutorial" in act(widget, "first_game")
    assert len(widget.game.colors) == 2


@pytest.mark.slow
def test_no_page_asks_about_carrying_before_it_is_taught():
    for number, page in enumerate(LESSON.pages[:4], start=1):
        widget = tirnoval.tutorial(page=number)
        choose(widget, page.choices["target"])
        assert "That was the turn" in run_ticks(widget)


def test_the_odds_show_what_a_defender_would_do_and_name_a_duel():
    duel, defense = (page.game for page in LESSON.pages if page.title in ("Duels", "Defense"))
    assert (defense.odds("4F"), defense.odds("4F", defended=True)) == (1, 0.5)
    shown = shown_text(tirnoval.play(game=defense))
    assert ("4F · 6/6, or 3/6 if defended" in shown, "4G · 4/6 " in shown) == (True, True)
    assert "It is a duel with Red, whose token is counted. The loser is out." in shown_text(
        tirnoval.play(game=duel)
    )


@pytest.mark.slow
def test_the_log_keeps_the_whole_game():
    row = tirnoval.simulate(1, players=["rush"] * 5, seed=1).iloc[0]
    widget = tirnoval.play(game=tirnoval.recreate(row), players=[None] * 5)
    assert shown_text(widget).count(" attacks ") == len(widget.game.history) > 20


def test_solitaire_shows_its_score_and_the_winning_move_asks_nothing():
    widget = tirnoval.play(
        game=tirnoval.Game(1, tokens={"green": "5C"}, marbles={"5C": "GGG", "6": "NN", "2C": ""}, dice="hand")
    )
    act(widget, "name 0", "Ada")
    choose(widget, "6")
    choose(widget, 1)
    shown = run_ticks(widget)
    assert "Score −1 = 2 for marbles owned + 2 for marbles displaced − 5 for turns" in shown
    assert widget.game.outcome.score == -1
    assert "Green (Ada) wins by capturing the center" in shown


def test_a_color_that_sits_out_keeps_its_place_in_the_order():
    widget = tirnoval.play(seed=1)
    for action, value in (("next_seat green", "-"), ("new", ""), ("next_seat green", ""), ("new", "")):
        act(widget, action, value)
    assert widget.game.colors == ("green", "red")
    act(widget, "opener", "red")
    act(widget, "new")
    assert widget.game.colors == ("red", "green")
    act(widget, "next_seat green", "-")
    act(widget, "next_seat red", "-")
    assert "Nobody would play" in refusal(widget, "new")


def test_a_real_die_is_rolled_for_the_computer_and_undone_by_itself():
    widget = tirnoval.play(dice="hand", seed=1)
    choose(widget, "1D")
    choose(widget, 6)
    assert "Roll for the computer, which plays red" in run_ticks(widget)
    before = widget.game.history
    choose(widget, 6)
    run_ticks(widget)
    assert "Roll for the computer" in act(widget, "undo")
    assert widget.game.history == before


def test_far_tiles_recede_until_that_is_switched_off():
    widget = tirnoval.play(seed=1)
    assert widget._html.count('class="vn-far"') == 55 - len(widget.game.targets())
    act(widget, "dim")
    assert "vn-far" not in widget._html


@pytest.mark.parametrize(("by", "frames"), [(None, 2), ("move", 5)])
@pytest.mark.slow
def test_a_gif_has_a_frame_for_the_start_and_each_step(tmp_path, by, frames):
    game = tirnoval.Game(seed=1)
    game.play("1D", roll=6)
    vn.save_gif(game, tmp_path / "game.gif", by=by)
    with Image.open(tmp_path / "game.gif") as image:
        assert image.n_frames == frames


@pytest.mark.slow
def test_a_solitaire_finish_is_no_win_against_rivals():
    widget = tirnoval.play(players=["rush"], seed=1, pace=0)
    assert "wins by capturing the center" in run_ticks(widget)
    act(widget, "next_seat red", "rush")
    assert "Game 2 · Green: rush · Red: rush" in act(widget, "new")


def test_a_color_that_sits_out_a_game_keeps_its_name():
    widget = tirnoval.play(players={"green": None, "red": None}, seed=1)
    act(widget, "name 1", "Bo")
    act(widget, "next_seat red", "-")
    assert "Red:" not in act(widget, "new")
    act(widget, "next_seat red", "")
    assert "Red: Bo" in act(widget, "new")
