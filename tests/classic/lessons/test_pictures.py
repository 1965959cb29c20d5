"""Each picture shows what the tutorial says of it, and its caption says so too."""

import pytest

import venables as vn
from tests.support import groups
from venables.classic.drawing.style import Style
from venables.classic.engine.board import NEIGHBORS
from venables.classic.lessons.lesson import load_lesson
from venables.classic.lessons.pictures import picture, picture_names
from venables.classic.lessons.scenarios import scenarios

# move, then pieces moved, captured, sacrificed and blocked, then whether the turn ends
MOVES = {
    "grnblue": ("GB", 1, 1, 0, 0, True),
    "grnblue1": ("GB", 0, 0, 0, 0, False),
    "grnblue2": ("GB", 3, 0, 1, 0, False),
    "grnblue3": ("GB", 1, 0, 0, 0, True),
    "grnblue4": ("GB", 3, 1, 0, 0, True),
    "details1": ("GB", 3, 0, 0, 0, False),
    "details2": ("BB", 3, 0, 0, 0, False),
    "details3": ("BG", 2, 0, 0, 1, False),
    "details4": ("RR", 1, 0, 0, 2, True),
}


def last_move(name):
    return vn.scenario(name).game().history[-1]


def count(name, role):
    return len(groups(picture(name, Style()).scene, role))


def test_there_are_sixteen_pictures_and_the_tutorial_uses_every_scenario():
    assert set(picture_names()) == {"shields", "colors", "start", "win", "draw", "icc", "iccmove", *MOVES}
    in_tutorial = {(page.game.start, page.game.moves) for page in load_lesson().pages if page.game}
    assert in_tutorial >= {(scenario.start, scenario.moves) for scenario in scenarios().values()}


@pytest.mark.parametrize("name", scenarios())
def test_black_tree_moves_first_on_a_default_board(name):
    start = vn.scenario(name).start
    assert start.to_move == "first"
    assert all(len({start.board[n] for n in near}) == len(near) for near in NEIGHBORS[False].values())


@pytest.mark.parametrize("name", MOVES)
def test_a_move_picture_has_its_facts_marks_and_caption(name):
    move, *counts, ends_turn = MOVES[name]
    result, (scene, _, caption) = last_move(name), picture(name, Style())
    assert (result.move, result.ends_turn) == (move, ends_turn)
    assert [
        len(part) for part in (result.steps, result.captured, result.sacrificed, result.blocked)
    ] == counts
    (marks,) = groups(scene, "marks")
    roles = [shape.role for shape in marks.shapes]
    assert [roles.count(role) for role in ("arrow", "capture", "sacrifice", "block")] == counts
    assert f"moves {counts[0] or 'no'} piece" in caption
    assert ("Red Stripe is next" in caption, "goes on" in caption) == (ends_turn, not ends_turn)


@pytest.mark.parametrize(
    ("name", "pieces", "caption"),
    [
        ("start", 16, "Black Tree has 8 pieces against 8. Black Tree is to move."),
        ("win", 3, "Black Tree has 3 pieces against 0. Black Tree wins 3 points."),
        ("draw", 2, "Black Tree has 1 piece against 1. The game is drawn, for no points."),
    ],
)
def test_the_start_and_the_endings(name, pieces, caption):
    assert (count(name, "piece"), picture(name, Style()).caption) == (pieces, caption)


def test_six_distinct_shields_and_five_colors():
    assert len({shield.shapes for shield in groups(picture("shields", Style()).scene, "shield")}) == 6
    assert count("colors", "color") == 5


def test_the_icc_has_25_icons_and_a_cursor():
    assert (count("icc", "icon"), count("icc", "cursor")) == (25, 1)


def test_iccmove_has_two_panels():
    assert count("iccmove", "cursor") == 2
    assert picture("iccmove", Style()).caption == (
        "From GG, the cross offers RG, GB, BG and GR. Then the cursor steps to GB."
    )


def test_grnblue_starts_from_green_to_green():
    assert last_move("grnblue").before.cursor == "GG"


def test_grnblue1_has_exactly_one_piece_on_green():
    start = vn.scenario("grnblue1").start
    assert [square for square in start.pieces.first if start.board[square] == "G"] == ["g7"]


def test_details_1_to_3_are_one_turn():
    first, second, third = vn.scenario("details3").game().history
    assert (first, second) == (last_move("details1"), last_move("details2"))
    assert len({step.target for step in first.steps} & {step.origin for step in second.steps}) == 2
    assert third.blocked == (("c7", "c6", "same_square"),)


def test_details4_blocks_two_neighbors_near_the_top():
    assert last_move("details4").blocked == (("c7", "d7", "same_color"), ("d7", "c7", "same_color"))


def test_an_unknown_name_suggests_the_nearest():
    assert vn.scenario("Details3") == vn.scenario("details3")
    with pytest.raises(vn.VenablesError, match="Did you mean 'shields'"):
        vn.illustration("shield")
