import copy
import pickle

import numpy as np
import pytest

import venables as vn
from tests.support import OPENING, constructed, played


def test_an_illegal_move_lists_the_legal_ones_and_changes_nothing():
    game = vn.Game(OPENING)
    with pytest.raises(vn.IllegalMoveError, match="legal moves are YG, AB and AR"):
        game.play("RR")
    assert (str(game.position), game.moves) == (OPENING, ())


def test_a_finished_game_refuses_moves():
    with pytest.raises(vn.IllegalMoveError, match=r"game is over\. A draw"):
        constructed("a1", "h8").play("GB")


def test_nothing_to_undo():
    with pytest.raises(vn.VenablesError, match="no move to undo"):
        vn.Game(OPENING).undo()


@pytest.mark.parametrize(
    "clone", [vn.Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_independent(clone):
    game = played(vn.Game(OPENING), "AB")
    twin = clone(game)
    assert twin.position == game.position
    twin.undo()
    assert (game.moves, twin.moves) == (("AB",), ())


def test_the_sentence_tells_steps_captures_sacrifices_and_why_the_turn_ends():
    result = constructed("a1,c1,c2", "a2,g8,h8", G="a1 c1", B="a2 c2").play("GB")
    assert str(result) == (
        "Green to blue moves 2 pieces (a1→a2, c1→c2), captures on a2 and sacrifices a teammate on c2. "
        "A capture ends the turn."
    )


def test_the_sentence_names_the_blocking_rule():
    result = constructed("a1-a2,c1", "g8,h8", cursor="BB", G="a1", B="a2").play("BG")
    assert str(result) == (
        "Blue to green moves no piece. Same Square stops a2: it has already stood on a1 this turn. "
        "The turn goes on."
    )


def test_the_sentence_gives_the_points_of_a_win():
    assert str(constructed("a1,c1", "a2", G="a1", B="a2").play("GB")).endswith("won, for 2 points.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pieces": 1}, "pieces must be a whole number from 2 to 16, not 1"),
        ({"pieces": 17}, "not 17"),
        ({"pieces": 8.0}, "not 8.0"),
        ({"coloring": "fre"}, "Did you mean 'free'"),
        ({"diagonals": "no"}, "diagonals must be True or False"),
    ],
)
def test_bad_rules(options, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.Rules(**options)


def test_numpy_values_are_accepted():
    rules = vn.Rules(pieces=np.int32(3), diagonals=np.True_)
    assert repr(rules) == repr(vn.Rules(pieces=3, diagonals=True))
    assert vn.Game.new(seed=np.int64(5)).position == vn.Game.new(seed=5).position


@pytest.mark.parametrize("seed", [-1, 1.5, "7", True, 2**63])
def test_bad_seed(seed):
    with pytest.raises(vn.VenablesError, match="seed must be a whole number"):
        vn.Game.new(seed=seed)
