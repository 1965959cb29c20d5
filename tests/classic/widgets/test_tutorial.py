import re
from itertools import pairwise

import pytest

import venables as vn
from tests.support import act, click_moves, shown_text
from venables.classic.drawing.style import Style
from venables.classic.lessons.exercise import Exercise, Goal
from venables.classic.lessons.lesson import ClassicPage, load_lesson
from venables.classic.widgets.tutorial import TutorialController
from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson
from venables.common.widgets.files import DiskFiles
from venables.common.widgets.panel import Panel
from venables.tirnoval.lessons.lesson import load_lesson as load_tirnoval_lesson


@pytest.mark.parametrize("number", range(2, 19))
@pytest.mark.slow
def test_every_legal_move_on_a_page_is_played_explained_and_reset(number):
    widget = vn.tutorial(page=number)
    start = widget.game
    for move in start.legal_moves():
        assert str(start.preview(move)) in click_moves(widget, [move])
        assert widget.game.moves == (*start.moves, move)
        act(widget, "reset")
        assert widget.game.position == start.position


def test_the_learner_cannot_move_for_the_opponent_or_undo_the_given_moves():
    widget = vn.tutorial(page=8)
    click_moves(widget, "GB YR")
    assert widget.game.moves == ("GB",)
    widget = vn.tutorial(page=17)
    act(widget, "undo")
    assert widget.game.moves == ("GB", "BB")


def test_the_last_step_leads_on_to_a_game_against_the_beginner():
    widget = vn.tutorial(exercise=19)
    assert "Play a game" in shown_text(widget)
    assert "Next" not in shown_text(widget)
    act(widget, "first_game")
    assert 'value="beginner" selected' in widget._html
    click_moves(widget, widget.game.legal_moves()[:1])
    assert "A clean capture" in act(widget, "leave")
    act(widget, "first_game")
    assert len(widget.game.moves) == 1


def test_back_stops_at_the_first_page():
    assert "Page 1 of 18" in act(vn.tutorial(), "turn_page", "-1")


@pytest.mark.parametrize("page", [0, 19, 1.5])
def test_a_page_out_of_range(page):
    with pytest.raises(vn.VenablesError, match="from 1 to 18"):
        vn.tutorial(page=page)


def test_a_lessons_text_stays_text(tmp_path):
    attack = "<script>alert(1)</script> $x$ ![i](http://127.0.0.1/i.png)"
    path = tmp_path / "lesson.toml"
    path.write_text(
        f"version = 1\ntitle = 't'\n[[page]]\ntopic = '{attack}'\ntitle = '{attack}'\ntext = '{attack}'"
    )
    widget = vn.tutorial(path)
    assert shown_text(widget).count(attack) == 3
    act(widget, "contents")
    assert "<script" not in widget._html


def blue_buttons(widget):
    return re.findall(r'class="vn-primary"[^>]*>([^<]+)<', widget._html)


def test_the_verdict_holds_the_only_blue_button():
    widget = vn.tutorial(exercise=1)
    click_moves(widget, "YR")
    assert blue_buttons(widget) == ["Try again"]
    act(widget, "reset")
    click_moves(widget, load_lesson().exercises[0].exercise.solution)
    assert blue_buttons(widget) == ["Next exercise"]
    assert "Next exercise" in widget._html.split('class="vn-note vn-good"')[1]


@pytest.mark.parametrize("game", [vn, vn.tirnoval])
def test_the_last_step_of_a_topic_says_so_and_no_other_does(game):
    steps = (load_lesson if game is vn else load_tirnoval_lesson)().steps
    widget = game.tutorial()
    for step, following in pairwise(steps):
        ending = f"last step of “{step.topic}”. The next topic is “{following.topic}”."
        assert (ending in shown_text(widget)) == (step.topic != following.topic)
        act(widget, "turn_page", "1")


def test_the_labeled_icc_comes_before_its_board():
    widget = vn.tutorial(page=5)
    assert "The light blue rectangle" in shown_text(widget)
    assert "The light blue rectangle" not in act(widget, "pictures")
    assert 'data-action="move"' in widget._html


def test_a_wrong_prediction_shows_the_pieces_where_they_stood():
    widget = vn.tutorial(exercise=7)
    act(widget, "pick", "g5")
    assert "is sacrificed" in act(widget, "predict", "goes on")
    assert all(f"Black Tree on {square}" in widget._html for square in ("g5", "g6", "d5"))


def test_a_long_solution_is_not_spelled_out():
    start = vn.Game.new(seed=1)
    solution = (*start.legal_moves(),) * 7
    page = ClassicPage("Exercise 1", "", "Long", "", "", start, None, Exercise(start, Goal("win"), solution))
    lesson = Lesson("Long", (), (page,))
    widget = Panel(TutorialController(lesson, Desk(None), Style(), DiskFiles()))
    line = act(widget, "solution").split("on the ICC: ")[1]
    assert len(re.findall(r"\b[RGBYA]{2}\b", line)) <= 12 < len(solution)
    assert widget._html.count('class="vn-cursor-step"') == 12
