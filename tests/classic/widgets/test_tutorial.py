import pytest

import venables as vn
from tests.support import act, click_moves, shown_text


@pytest.mark.parametrize("number", range(2, 19))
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
