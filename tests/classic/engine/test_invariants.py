"""What must hold for every move of every variant."""

import pytest
from hypothesis import given

import venables as vn
from tests.support import any_rules, random_game, seeds
from venables.classic.engine.board import NEIGHBORS

pytestmark = pytest.mark.slow


@given(seeds, any_rules)
def test_pieces_step_to_a_neighbor_between_the_moves_colors(seed, rules):
    for result in random_game(seed, rules, 70).history:
        board = result.before.board
        for origin, target in result.steps:
            assert origin in result.before.pieces.of(result.side)
            assert target in NEIGHBORS[rules.diagonals][origin]
            assert board[origin] + board[target] == result.move


@given(seeds, any_rules)
def test_every_piece_that_could_step_either_moves_or_is_blocked(seed, rules):
    for result in random_game(seed, rules, 70).history:
        board = result.before.board
        able = [
            square
            for square in result.before.pieces.of(result.side)
            if any(board[square] + board[n] == result.move for n in NEIGHBORS[rules.diagonals][square])
        ]
        assert sorted(able) == sorted(entry.origin for entry in result.steps + result.blocked)


@given(seeds, any_rules)
def test_pieces_vanish_only_by_capture_or_sacrifice(seed, rules):
    for result in random_game(seed, rules, 70).history:
        before, after, side = result.before.pieces, result.after.pieces, result.side
        assert len(after.of(side)) == len(before.of(side)) - len(result.sacrificed)
        assert set(after.of(side.other)) == set(before.of(side.other)) - set(result.captured)
        assert len({*after.first, *after.second}) == len(after.first) + len(after.second)


@given(seeds, any_rules)
def test_the_side_changes_exactly_when_the_turn_ends(seed, rules):
    for result in random_game(seed, rules, 70).history:
        assert result.ends_turn == (result.after.to_move != result.side)
        if result.reason not in ("stuck", "turn_limit", "loss"):
            assert result.ends_turn == (bool(result.captured) or len(result.steps) == 1)


@given(seeds, any_rules)
def test_every_position_survives_notation(seed, rules):
    for result in random_game(seed, rules, 40).history:
        assert vn.Position.parse(str(result.after)) == result.after


@given(seeds, any_rules)
def test_undo_restores_and_preview_foretells(seed, rules):
    game = random_game(seed, rules, 70)
    while game.history:
        result = game.undo()
        assert game.preview(result.move) == result
        assert game.position == result.before
    assert game.position == vn.Game.new(seed=seed, rules=rules).position
