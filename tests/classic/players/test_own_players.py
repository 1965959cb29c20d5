import io

import pandas as pd
import pytest

import venables as vn
from tests.support import constructed, wanderer

SMALL = {"rules": vn.Rules(pieces=3), "seed": 1, "swap_sides": True}


def test_its_games_repeat_and_can_be_replayed_without_it():
    games = vn.simulate(6, players=(wanderer, "greedy"), **SMALL)
    pd.testing.assert_frame_equal(games, vn.simulate(6, players=(wanderer, "greedy"), **SMALL))
    assert list(games.first_player[:2]) == ["wanderer", "greedy"]
    stored = pd.read_csv(io.StringIO(games.to_csv(index=False)))
    assert [len(vn.recreate(row).moves) for row in stored.itertuples()] == list(games.moves)
    assert list(vn.turns(stored).groupby("row").size()) == list(games.turns)


def test_it_gets_a_copy_that_it_may_spoil():
    def vandal(game, rng):
        move = wanderer(game, rng)
        game.play(move)
        return move

    honest, spoiling = (vn.simulate(2, players=(who, "random"), **SMALL) for who in (wanderer, vandal))
    assert list(honest.checksum) == list(spoiling.checksum)


def test_it_can_build_on_a_level():
    games = vn.simulate(20, players=(lambda game, rng: vn.player("planner")(game, rng), "random"), **SMALL)
    assert (games.winner == "lambda").mean() > 0.8


def test_two_players_of_one_name_are_told_apart():
    games = vn.simulate(1, players=(vn.player(wanderer, name="Greedy "), "greedy"), **SMALL)
    assert (games.first_player[0], games.second_player[0]) == ("Greedy (own)", "greedy")
    games = vn.simulate(
        1, players=(wanderer, vn.player(vn.player("greedy").__call__, name="wanderer")), **SMALL
    )
    assert games.second_player[0] == "wanderer (2)"


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda game, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda game, rng: "RR", "returned 'RR'.*legal moves are"),
        (lambda game, rng: None, "returned None"),
        (lambda game, rng: "GB" if game.position.cursor == "GG" else "GG", "made 5,000 moves without ending"),
    ],
)
def test_a_fault_names_the_player_and_gives_the_position(function, message):
    start = constructed("a1,c1", "g8,h8")
    with pytest.raises(vn.PlayerError, match=f"'mine' {message}") as raised:
        vn.simulate(1, players=(vn.player(function, name="mine"), "random"), start=start)
    assert str(start.position) in str(raised.value)
