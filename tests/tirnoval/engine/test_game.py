"""A game as an object: its copies, its positions, and going back in it."""

import copy
import pickle
import random

import pytest

from venables import tirnoval
from venables.tirnoval.engine.game import course_of


def random_game(seed, decisions=80):
    rules, rng = tirnoval.Rules(supply=True, duels="send_home", defense=True), random.Random(seed)
    game = tirnoval.Game(3, rules=rules, seed=seed)
    for _ in range(decisions):
        game.decide(rng.choice(game.decision.options))
    return game


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_independent_and_has_the_same_dice(duplicate):
    game = tirnoval.Game(2, seed=1)
    game.play("1E")
    twin = duplicate(game)
    turn = twin.play("1A")
    assert len(game.history) == 1
    assert game.play("1A") == turn


def test_equal_positions_are_one_key():
    position = random_game(1).position
    assert len({position, pickle.loads(pickle.dumps(position)), random_game(2).position}) == 2


@pytest.mark.parametrize("go_on", [lambda game: None, tirnoval.Game.decide, tirnoval.Game.play])
def test_a_game_rewound_to_a_forced_choice_goes_on_and_its_file_loads(go_on, tmp_path):
    whole = random_game(1)
    forced = [index for index, step in enumerate(course_of(whole).steps) if not step.asked]
    assert forced
    for index in forced:
        game = whole.copy()
        course_of(game).rewind(index)
        go_on(game)
        game.save(tmp_path / "game.json")
        course_of(game).skip_forced()  # as loading does
        loaded = tirnoval.load(tmp_path / "game.json")
        assert (loaded.position, loaded.history) == (game.position, game.history)
        assert len(course_of(loaded).steps) > index


def test_playing_and_undoing_a_turn_do_not_go_through_the_history():
    class Unscannable(list):
        def __iter__(self):
            pytest.fail("The whole history was read.")

    game = tirnoval.Game(2, seed=1)
    game.play("1E")
    course_of(game).steps = Unscannable(course_of(game).steps)
    assert game.play("1A") == game.undo()
