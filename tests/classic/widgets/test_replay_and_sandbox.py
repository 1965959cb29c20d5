import html
import re

import pytest
from PIL import Image

import venables as vn
from tests.support import (
    MID_TURN,
    OPENING,
    act,
    click_moves,
    played,
    random_game,
    refusal,
    run_ticks,
    shown_text,
)
from venables.classic.engine.game import split_turns
from venables.classic.lessons.lesson import parse_lesson

GAME = random_game(1, moves=40)


def test_the_sliders_and_keys_go_by_move_and_by_turn():
    widget, turns = vn.replay(GAME), split_turns(GAME.history)
    assert f"Move {len(turns[0])} of 40 Turn 1 of {len(turns)}" in act(widget, "seek_turn", "1")
    assert "Turn 2 of" in act(widget, "step", "replay right")
    act(widget, "step", "replay down")
    assert widget.game.position == turns[1][-1].after
    act(widget, "seek", "7")
    assert widget.game.moves == GAME.moves[:7]


@pytest.mark.slow
def test_autoplay_runs_to_the_end_and_a_game_without_moves_is_fine():
    for game in (GAME, vn.Game(OPENING)):
        widget = vn.replay(game, review=True)
        act(widget, "autoplay")
        run_ticks(widget)
        assert widget.game.moves == game.moves


def test_playing_on_leaves_the_record_alone():
    widget = vn.replay(GAME)
    act(widget, "seek", "5")
    act(widget, "play_on")
    other = next(move for move in widget.game.legal_moves() if move != GAME.moves[5])
    click_moves(widget, [other])
    assert widget.game.moves == (*GAME.moves[:5], other)
    act(widget, "leave")
    act(widget, "seek", "40")
    assert widget.game.moves == GAME.moves


def thrown_away():
    """Two against one, with the win in hand, is played to a draw."""
    start = vn.tutorial(exercise=13).game
    draws = [turn for turn in vn.best_turns(start, count=99) if turn.sacrifices]
    return played(start.copy(), draws[0].moves), vn.solve(start).moves


@pytest.mark.slow
def test_masters_review_marks_a_blunder_and_lets_it_be_tried_again():
    game, winning = thrown_away()
    widget = vn.replay(game, review=True)
    act(widget, "master")
    assert "1 blunder" in run_ticks(widget)
    assert "the chances were 100% before it, and 50% after" in act(widget, "next_miss")
    act(widget, "retry")
    click_moves(widget, game.moves)
    assert "This time: a blunder" in run_ticks(widget)
    act(widget, "reset")
    click_moves(widget, winning)
    assert "This time: a good turn" in run_ticks(widget)
    act(widget, "leave")
    act(widget, "seek", str(len(game.moves)))
    assert widget.game.moves == game.moves


@pytest.mark.slow
def test_the_chances_bar_follows_the_game_between_people_or_masters():
    game, _ = thrown_away()
    widget = vn.play(game=game.start, coaching=True)
    assert re.search(r"Black Tree \d\d% 0% Red Stripe", shown_text(widget))
    act(widget, "master")
    assert "Black Tree 100% 0% Red Stripe proven" in run_ticks(widget)
    click_moves(widget, game.moves)
    assert "proven draw 100%" in run_ticks(widget)


@pytest.mark.parametrize(("by", "frames"), [("move", 4), ("turn", 2)])
@pytest.mark.slow
def test_a_gif_has_a_frame_for_the_start_and_each_step(tmp_path, by, frames):
    vn.save_gif(vn.scenario("details3").game(), tmp_path / "game.gif", by=by)
    with Image.open(tmp_path / "game.gif") as image:
        assert image.n_frames == frames


@pytest.mark.slow
def test_the_widget_saves_a_gif(tmp_path):
    widget = vn.replay(vn.scenario("win").game())
    act(widget, "file", str(tmp_path / "game.gif"))
    act(widget, "save")
    assert "The animation is saved" in run_ticks(widget)
    assert (tmp_path / "game.gif").exists()


def test_the_sandbox_paints_places_and_marks_ties():
    widget = vn.sandbox(OPENING)
    assert "vn-tie" not in widget._html
    for action, value in (
        ("clear", ""),
        ("square", "a1"),
        ("square", "c3"),
        ("tool", "second"),
        ("square", "a1"),
        ("tool", "G"),
        ("square", "a2"),
        ("cursor", "second RY"),
        ("to_move", "second"),
    ):
        act(widget, action, value)
    assert str(widget.game.position).endswith("GBRAYRAY/YGGAYGAB c3 a1 AG RY 2")
    assert widget._html.count('class="vn-tie"') == 3  # a1, b2 and a3 now touch two green squares


def test_a_bad_line_stays_in_its_field_and_changes_nothing():
    widget = vn.sandbox(OPENING)
    assert "6 fields" in refusal(widget, "line", "oops")
    assert ('value="oops"' in widget._html, str(widget.game.position)) == (True, OPENING)
    act(widget, "line", MID_TURN)
    assert str(widget.game.position) == MID_TURN
    act(widget, "undo")
    act(widget, "clear")
    assert "at least one piece" in refusal(widget, "play")


def copy_request(widget, kind):
    """The text that the page is asked to copy, and the number of the request."""
    assert "Copied" not in act(widget, "copy", kind)
    ((text, serial),) = re.findall(r'data-copy="(.*?)" data-copy-serial="(\d+)"', widget._html, re.DOTALL)
    return html.unescape(text), int(serial)


def test_the_latest_position_is_copied_and_only_then_said_to_be():
    widget = vn.sandbox(OPENING)
    assert "data-copy" not in widget._html
    assert copy_request(widget, "line") == (OPENING, 1)
    act(widget, "line", MID_TURN)
    assert "Copied" not in act(widget, "copied", "yes")  # that was the position before
    assert copy_request(widget, "line") == (MID_TURN, 2)
    assert "Copied" in act(widget, "copied", "yes")


def test_what_the_browser_will_not_copy_is_shown_until_the_next_edit():
    widget = vn.sandbox(OPENING)
    copy_request(widget, "line")
    shown = act(widget, "copied", "no")
    assert ("Copied" in shown, "copy it yourself" in shown, OPENING in shown) == (False, True, True)
    assert "copy it yourself" not in act(widget, "square", "a1")


@pytest.mark.parametrize(("action", "value"), [("play", ""), ("copy", "line"), ("copy", "page")])
def test_a_position_with_a_side_missing_or_an_unread_line_is_neither_played_nor_copied(action, value):
    widget = vn.sandbox(OPENING)
    refusal(widget, "line", "oops")
    assert "cannot be read" in refusal(widget, action, value)
    act(widget, "clear")
    act(widget, "square", "a1")
    assert "Place one for Red Stripe, then" in refusal(widget, action, value)
    assert "data-copy" not in widget._html


def test_the_copied_page_is_a_lesson_page_and_the_picture_is_saved(tmp_path):
    rules = vn.Rules(diagonals=True, coloring="free", pieces=2)
    widget = vn.sandbox(MID_TURN, rules=rules)
    page, _ = copy_request(widget, "page")
    game = parse_lesson(f'version = 1\ntitle = "Mine"\n{page}').pages[0].game
    assert (str(game.position), game.rules) == (MID_TURN, rules)
    act(widget, "file", str(tmp_path / "position.svg"))
    act(widget, "save")
    assert (tmp_path / "position.svg").read_text("utf-8").startswith("<svg")
