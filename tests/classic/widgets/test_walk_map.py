"""The map of the walk, and the course that leads from one stage to the next."""

import re

import pytest

import venables as vn
from tests.classic.coach.plain_search import ends
from tests.support import (
    ROOT,
    act,
    click_moves,
    constructed,
    mixed_rules,
    played,
    refusal,
    run_ticks,
    shown_text,
)
from venables.classic.coach.sight import Reach
from venables.classic.coach.walk import walks
from venables.classic.lessons.lesson import load_lesson

COURSE = ROOT / "data/strategy.toml"
A_LONG_WALK = load_lesson(COURSE).pages[0].game


@pytest.mark.parametrize("seed", range(12))
def test_the_map_has_the_shortest_way_to_every_turn_of_one_shift(seed):
    game = vn.Game.new(seed=seed, rules=mixed_rules(seed))
    found = walks(game.position, game.rules)
    for way in found.values():
        assert played(game.copy(), [step.move for step in way]).history == way
        assert not any(step.steps for step in way[:-1])
    for end in (
        ends(game, Reach(1, "shift")) if not game.rules.turn_limit or game.rules.turn_limit < 9 else ()
    ):
        if end.history[-1].steps:
            assert len(found[end.moves[-1]]) <= len(end.moves)


def test_one_click_walks_and_plays_and_one_undo_takes_it_back():
    widget = vn.play(game=A_LONG_WALK, opponent="random", seed=1)
    assert 'data-action="walk"' not in widget._html
    act(widget, "aid", "map")
    assert "Walk to yellow to aqua: would end the turn" in widget._html
    click_moves(widget, "BG")
    act(widget, "walk", "first YA")
    assert (widget.game.moves, widget.game.history[-1].captured) == (("BG", "BB", "BY", "BA", "YA"), ("a2",))
    run_ticks(widget)
    act(widget, "undo")
    assert widget.game.moves == ()
    act(widget, "aid", "map")
    click_moves(widget, "BG BB")
    act(widget, "undo")
    assert widget.game.moves == ("BG",)


def test_undo_takes_a_walk_back_to_the_shift_before_it():
    widget = vn.play(game=load_lesson(COURSE).pages[5].game, coaching=True)
    act(widget, "walk", "first GB")
    shifted = widget.game.moves
    act(widget, "walk", re.search(r'data-action="walk" data-value="([^"]+)"', widget._html)[1])
    assert len(widget.game.moves) > len(shifted) + 1
    act(widget, "undo")
    assert widget.game.moves == shifted


def test_a_lessons_undo_takes_a_walk_back_too():
    widget = vn.tutorial(COURSE)
    assert "a good turn" in act(widget, "walk", "first YA")
    act(widget, "undo")
    assert widget.game.moves == ()


def test_threats_show_the_enemys_walk_and_its_route():
    widget = vn.play(game=load_lesson(COURSE).pages[2].game)
    act(widget, "aid", "threats")
    icc = widget._html.split("Red Stripe&#x27;s ICC")[1].split("</svg>")[0]
    assert all(f'class="vn-{role}"' in icc for role in ("idle", "count", "route"))
    assert 'data-action="walk"' not in icc


def test_a_threat_is_told_in_words_for_a_phone():
    assert "Red Stripe threatens c1 in one shift." in shown_text(vn.tutorial(COURSE, page=3))
    assert "Red Stripe has no threat within two shifts." in shown_text(vn.tutorial(COURSE, page=11))


def marks_on_the_map(widget):
    return re.findall(r'class="vn-count".*?>([^<]+)</text>', widget._html)


def test_the_map_marks_a_sacrifice():
    widget = vn.play(game=constructed("a1,a2,h1", "c8,e8", G="a1 h1", B="a2 h2"), opponent="random")
    act(widget, "aid", "map")
    assert "2»−" in marks_on_the_map(widget)
    assert "green to blue: would keep the turn, with a sacrifice" in widget._html


def test_an_exercises_map_ends_where_its_moves_do():
    number = 1 + [step.title for step in load_lesson().exercises].index("Capture in three")
    widget = vn.tutorial(exercise=number)
    act(widget, "map")
    assert "1×" not in marks_on_the_map(widget)  # the capture at aqua to red is further off
    act(widget, "walk", "first AA")
    assert marks_on_the_map(widget) == ["1×"]


def test_a_slip_on_a_page_that_asks_for_a_good_turn_leads_to_another_try():
    widget = vn.tutorial(COURSE, page=10)
    assert "calls it a mistake" in click_moves(widget, "YR")
    act(widget, *blue_button(widget))
    act(widget, "walk", "first GB")
    assert "Cut their walk" in act(widget, *blue_button(widget))


def blue_button(widget):
    (found,) = re.findall(r'class="vn-primary" data-action="(\w+)" data-value="([^"]*)"', widget._html)
    return found


def test_the_blue_button_leads_from_the_rules_through_a_game_to_strategy(tmp_path):
    lesson = load_lesson()
    widget = vn.tutorial(exercise=len(lesson.exercises), progress=tmp_path)
    assert "strategy lesson" in click_moves(widget, lesson.exercises[-1].exercise.solution)
    act(widget, *blue_button(widget))
    win(widget)
    assert "On to strategy" in act(widget, *blue_button(widget))
    assert "Idle cells" in act(widget, *blue_button(widget))
    act(widget, "turn_page", 2)
    for path in (COURSE, None):
        assert "The enemy walks too" in shown_text(vn.tutorial(path, progress=tmp_path))


def test_each_learner_lands_in_the_lesson_where_they_stopped(tmp_path):
    def become(name):
        act(widget, "ask", "new")
        act(widget, "name", name)
        return act(widget, "new_learner")

    widget, rules = vn.tutorial(progress=f"{tmp_path}/"), load_lesson().steps
    become("Ada")
    assert "Idle cells" in act(widget, "strategy")
    assert rules[0].title in become("Ben")
    act(widget, "strategy")
    act(widget, "learn")
    act(widget, "turn_page", 1)
    widget = vn.tutorial(progress=f"{tmp_path}/")
    assert rules[1].title in shown_text(widget)
    act(widget, "ask", "switch")
    assert "Idle cells" in act(widget, "switch", next(tmp_path.glob("ada*")).name)


def test_the_courses_last_step_leads_to_planner(tmp_path, monkeypatch):
    monkeypatch.setattr("venables.classic.lessons.course.PUZZLES_TO_SOLVE", 0)
    widget = vn.tutorial(COURSE, exercise=len(load_lesson(COURSE).exercises))
    assert "against planner" in act(widget, *blue_button(widget))


def test_a_notebook_shows_my_progress(tmp_path):
    puzzles = vn.puzzles(seed=1, difficulty="free walk", progress=tmp_path)
    click_moves(puzzles, puzzles._screen.controller.page.page.exercise.solution)
    assert "Free walk 1 of 1 at the first try" in act(puzzles, "my_progress")
    assert "Puzzle 1" in act(puzzles, *blue_button(puzzles))
    widget = vn.tutorial(COURSE, exercise=5, progress=tmp_path)
    act(widget, *blue_button(widget))
    win(widget)
    act(widget, *blue_button(widget))
    text = act(widget, "my_progress")
    assert "Won against casual 0 slips in 1 turn" in text
    assert "Go on with “The free walk”, at “Beat casual”." in text


def win(widget):
    """The match on screen gets a position that is won in one move."""
    match = widget._screen.chain()[-1]
    opponent = match.seats.seating.seats[1].player
    match.open_game(
        vn.play(game=constructed("a1,h8", "a2", G="a1", B="a2"), opponent=opponent).game, "a test"
    )
    click_moves(widget, "GB")


def test_a_stage_ends_with_three_puzzles_and_a_win(tmp_path):
    widget = vn.tutorial(COURSE, exercise=4, progress=tmp_path)
    for _ in range(3):
        act(widget, *blue_button(widget))
        click_moves(widget, widget._screen.chain()[-1].page.page.exercise.solution)
    assert "✓ 3 solved" in act(widget, *blue_button(widget))
    assert "Play casual" in act(widget, *blue_button(widget))
    act(widget, *blue_button(widget))
    win(widget)
    assert "✓ Against casual: 1 won" in act(widget, *blue_button(widget))
    assert "Two together" in act(widget, *blue_button(widget))
    done = vn.read_progress(tmp_path).query("done and lesson == 'Venables strategy'")
    assert list(done.title) == ["Puzzles on the free walk", "Beat casual"]


@pytest.mark.parametrize(
    ("first", "second"),
    [(("variant", "Short turns"), ("seat 1", "master")), (("seat 1", "master"), ("variant", "Short turns"))],
)
def test_master_under_a_turn_limit_is_refused_as_it_is_chosen(first, second, monkeypatch):
    monkeypatch.setattr("venables.classic.players.levels.Level.prepare", lambda _: None)
    widget = vn.play(seed=1)
    act(widget, *first)
    assert refusal(widget, *second).startswith("master cannot play under “Turn limit 6”.")
    act(widget, "start")


def test_the_sandbox_refuses_a_minimum_team_that_its_position_lacks():
    widget = vn.sandbox(A_LONG_WALK.position)
    assert "Black Tree has 3 pieces, so under “Minimum team 4”" in refusal(widget, "variant", "Short game")
