from concurrent.futures import ThreadPoolExecutor

import pytest

import venables as vn
from tests.support import constructed, played
from venables.classic.players.plans import PlanKeeper

LINE = [vn.Move(move) for move in ("GB", "GY", "GA")]


@pytest.fixture
def begun():
    """A keeper with a plan of three moves, and the game after the first of them."""
    keeper, game = PlanKeeper(), constructed("a1,c1", "g8,h8")
    game.play(keeper.next_move("mine", game.copy(), lambda: LINE))
    return keeper, game


def afresh():
    return ["afresh"]


def test_a_plan_is_followed_to_its_end_without_more_thought(begun):
    keeper, game = begun
    for _ in LINE[1:]:
        game.play(keeper.next_move("mine", game.copy(), afresh))
    assert (list(game.moves), keeper.next_move("mine", game, afresh)) == (LINE, "afresh")


def test_a_game_that_leaves_the_plan_gets_a_new_one(begun):
    keeper, game = begun
    assert keeper.next_move("mine", played(game, "GG"), afresh) == "afresh"


def test_another_player_thread_or_game_does_not_get_the_plan(begun):
    keeper, game = begun
    assert keeper.next_move("yours", game, afresh) == "afresh"
    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(keeper.next_move, "mine", game, afresh).result() == "afresh"
    assert keeper.next_move("mine", played(vn.Game(str(game.start)), "GB"), afresh) == "afresh"
