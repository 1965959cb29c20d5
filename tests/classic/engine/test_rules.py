"""One test for each stated rule and each ruling of docs/rules.md."""

import pytest

import venables as vn
from tests.support import MID_TURN, STUCK_START, STUCK_TURN, constructed, played
from venables.classic.engine.board import NEIGHBORS

FAR = "g8,h8"


def has_twin_neighbors(board):
    return any(len({board[n] for n in around}) < len(around) for around in NEIGHBORS[False].values())


def test_stated_board_has_64_squares_in_five_colors_and_two_teams_of_eight():
    position = vn.Game.new(seed=1).position
    assert len(position.board) == 64
    assert set(position.board.values()) == set("RGBYA")
    assert [len(team) for team in position.pieces] == [8, 8]
    assert position.pieces != vn.Game.new(seed=2).position.pieces


def test_stated_each_cursor_starts_at_random_and_stays_put_between_turns():
    assert len({vn.Game.new(seed=seed).position.cursors.second for seed in range(200)}) == 25
    game = played(constructed("a1,c1", FAR, G="a1", B="a2"), "GB")
    assert game.position.cursors == ("GB", "RR")
    assert played(game, "RG").position.cursors == ("GB", "RG")


def test_stated_cursor_steps_up_right_down_or_left():
    assert constructed("a1,c1", FAR).legal_moves() == ("RG", "GB", "BG", "GR")


def test_stated_every_piece_on_the_from_color_steps_at_once():
    game = constructed("a1,c1,e1,g1", FAR, G="a1 c1 e1", B="a2 c2 g2")
    assert game.play("GB").steps == (("a1", "a2"), ("c1", "c2"))
    assert game.position.pieces.first == ("e1", "g1", "a2", "c2")


def test_stated_enemy_pieces_do_not_move():
    assert constructed("a1,b1", "e5,h8", G="e5", B="e6").play("GB").steps == ()


def test_stated_landing_on_an_enemy_captures_it():
    result = constructed("a1,c1", f"a2,{FAR}", G="a1", B="a2").play("GB")
    assert (result.captured, result.sacrificed) == (("a2",), ())
    assert result.after.pieces.second == ("g8", "h8")


def test_stated_landing_on_a_teammate_sacrifices_it():
    result = constructed("a1,a2,c1", FAR, G="a1", B="a2").play("GB")
    assert (result.captured, result.sacrificed) == ((), ("a2",))
    assert result.after.pieces.first == ("c1", "a2")


def test_stated_a_capture_ends_the_turn():
    result = constructed("a1,c1", f"a2,{FAR}", G="a1 c1", B="a2 c2").play("GB")
    assert (len(result.steps), result.reason, result.after.to_move) == (2, "capture", "second")


def test_stated_moving_exactly_one_piece_ends_the_turn():
    result = constructed("a1,c1", FAR, G="a1", B="a2").play("GB")
    assert (result.ends_turn, result.reason, result.after.to_move) == (True, "one_piece", "second")


def test_stated_moving_no_piece_keeps_the_turn():
    result = constructed("a1,c1", FAR).play("GB")
    assert (result.ends_turn, result.reason, result.after.to_move) == (False, "no_piece", "first")


def test_stated_moving_several_pieces_keeps_the_turn_even_with_a_sacrifice():
    result = constructed("a1,a2,c1", FAR, G="a1 c1", B="a2 c2").play("GB")
    assert (result.sacrificed, result.reason, result.after.to_move) == (("a2",), "several_pieces", "first")


def test_stated_a_sacrificed_piece_does_not_count_as_moved():
    assert constructed("a1,a2,c1", FAR, G="a1", B="a2").play("GB").reason == "one_piece"


def test_stated_same_square_forbids_a_return_even_to_the_starting_square():
    result = played(constructed("a1,c1", FAR, G="a1 c1", B="a2 c2"), "GB GG").play("BG")
    assert result.steps == ()
    assert result.blocked == (("a2", "a1", "same_square"), ("c2", "c1", "same_square"))


def test_stated_same_square_does_not_bar_a_teammates_trail():
    result = constructed("a1-a2,b1", FAR, cursor="BB", B="b1", G="a1").play("BG")
    assert result.steps == (("b1", "a1"),)


def test_stated_same_color_forbids_stepping_onto_a_teammate():
    result = constructed("a1,a2", FAR, cursor="GR", G="a1 a2").play("GG")
    assert result.blocked == (("a1", "a2", "same_color"), ("a2", "a1", "same_color"))
    assert result.steps == ()


def test_stated_same_color_allows_capturing_an_enemy():
    assert constructed("a1,c1", f"a2,{FAR}", cursor="GR", G="a1 a2").play("GG").captured == ("a2",)


def test_stated_a_blocked_piece_stays_and_is_not_counted_while_the_others_move():
    result = constructed("a1,a2,e1", FAR, cursor="GR", G="a1 a2 e1 e2").play("GG")
    assert (result.steps, len(result.blocked), result.reason) == ((("e1", "e2"),), 2, "one_piece")


def test_stated_removing_the_last_enemy_wins_a_point_for_each_survivor():
    game = played(constructed("a1,c1,c2,e1", "a2", G="a1 c1", B="a2 c2"), "GB")
    assert game.outcome == vn.Outcome("first", 3)
    assert game.legal_moves() == ()


def test_stated_one_piece_against_one_is_a_draw_without_points():
    assert played(constructed("a1", "a2,h8", G="a1", B="a2"), "GB").outcome == vn.Outcome("draw", 0)


def test_ruling_neighbors_share_a_side_and_the_board_does_not_wrap():
    assert constructed("a1,c1", FAR, G="a1", B="b2 h1 a8").play("GB").steps == ()


def test_ruling_option_diagonals():
    game = constructed("a1,c1", FAR, G="a1", B="b2", rules=vn.Rules(diagonals=True))
    assert game.play("GB").steps == (("a1", "b2"),)


def test_ruling_no_square_has_two_side_neighbors_of_one_color():
    assert not any(has_twin_neighbors(vn.Game.new(seed=seed).position.board) for seed in range(100))


def test_ruling_option_free_coloring():
    assert has_twin_neighbors(vn.Game.new(seed=0, rules=vn.Rules(coloring="free")).position.board)


def test_ruling_tie_a_piece_prefers_sides_then_corners_clockwise():
    order = ["d5", "e4", "d3", "c4", "e5", "e3", "c3", "c5"]
    for skip, expected in enumerate(order):
        game = constructed("a1,d4", FAR, G="d4", B=" ".join(order[skip:]), rules=vn.Rules(diagonals=True))
        assert game.play("GB").steps == (("d4", expected),)


def test_ruling_tie_the_earlier_square_takes_a_shared_target():
    result = constructed("a1,c1", FAR, G="a1 c1", B="b1").play("GB")
    assert (result.steps, result.blocked) == ((("a1", "b1"),), (("c1", "b1", "taken"),))


def test_ruling_tie_a_piece_falls_back_on_its_next_target():
    result = constructed("b1,a2", FAR, G="b1 a2", B="b2 a1").play("GB")
    assert (result.steps, result.blocked) == ((("b1", "b2"), ("a2", "a1")), ())


def test_ruling_tie_same_color_looks_at_the_position_before_the_move():
    result = constructed("b1,c1", FAR, cursor="GR", G="a1 b1 c1").play("GG")
    assert (result.steps, result.blocked) == ((("b1", "a1"),), (("c1", "b1", "same_color"),))


def test_ruling_a_block_names_same_square_before_same_color():
    result = constructed("a1,a1-a2", FAR, cursor="GR", G="a1 a2").play("GG")
    assert result.blocked[1] == ("a2", "a1", "same_square")


def test_ruling_icc_order_is_red_green_blue_yellow_aqua():
    game = played(constructed("a1,c1", FAR, cursor="RR"), "RG RB RY RA GA BA YA")
    assert game.legal_moves() == ("BA", "AA", "YY")


def test_ruling_icc_does_not_wrap_and_the_cursor_may_not_stay():
    assert constructed("a1,c1", FAR, cursor="RR").legal_moves() == ("RG", "GR")


def test_ruling_option_icc_wraps():
    game = constructed("a1,c1", FAR, cursor="RR", rules=vn.Rules(icc_wraps=True))
    assert game.legal_moves() == ("AR", "RG", "GR", "RA")


def test_ruling_stuck_turn_ends():
    *before, last = played(vn.Game(STUCK_START), STUCK_TURN).history
    assert not any(result.ends_turn for result in before)
    assert (last.reason, last.after.to_move) == ("stuck", "second")


def test_ruling_a_sacrifice_that_leaves_one_against_one_draws_at_once():
    game = constructed("a1,a2", "h8", G="a1", B="a2")
    assert game.play("GB").reason == "draw"
    assert game.outcome == vn.Outcome("draw", 0)


def test_ruling_the_first_side_opens():
    assert {vn.Game.new(seed=seed).position.to_move for seed in range(20)} == {"first"}


@pytest.mark.parametrize("pieces", [2, 16])
def test_ruling_option_team_size(pieces):
    assert [len(team) for team in vn.Game.new(rules=vn.Rules(pieces=pieces), seed=3).position.pieces] == [
        pieces
    ] * 2


def test_ruling_endless_play_is_not_ended():
    assert played(constructed("a1,c1", FAR), "GB GG " * 2_000).outcome is None


def test_ruling_trails_are_cleared_when_the_turn_ends():
    game = played(vn.Game(MID_TURN), STUCK_TURN.split()[5:])
    assert game.history[-1].ends_turn
    assert "-" not in str(game.position)
