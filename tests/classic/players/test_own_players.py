import io
import pickle

import pandas as pd
import pytest

import venables as vn
from tests.support import constructed, wanderer

SMALL = {"rules": vn.Rules(pieces=3), "seed": 1, "swap_sides": True}


@pytest.mark.slow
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


@pytest.mark.slow
def test_it_can_build_on_a_level():
    games = vn.simulate(20, players=(lambda game, rng: vn.player("planner")(game, rng), "random"), **SMALL)
    assert (games.winner == "lambda").mean() > 0.8


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    "form", [lambda turn: turn, lambda turn: turn.moves, lambda turn: list(map(str, turn.moves))]
)
def test_it_may_answer_with_a_whole_turn(form):
    def whole(game, rng):
        return form(vn.best_turns(game, nodes=300)[0])

    game = vn.recreate(vn.simulate(1, players=(whole, "random"), **SMALL).iloc[0])
    best = vn.best_turns(game.start, nodes=300)[0].moves
    assert (game.moves[: len(best)], game.outcome.result) == (best, "first")


@pytest.mark.parametrize(
    ("answer", "message"),
    [([], "at least one move"), (["GB", "AA"], "Move 2: AA is not"), (["GR", "RG"], "Move 1 ends the turn")],
)
def test_a_bad_turn_is_refused(answer, message):
    start = constructed("a1,c1", "g8,h8", G="a1", R="a2")
    with pytest.raises(vn.PlayerError, match=message):
        vn.simulate(1, players=(lambda game, rng: answer, "random"), start=start)


def test_a_circle_is_shown_with_its_cure_and_the_game_comes_with_the_error():
    def dithers(game, rng):
        return "GB" if game.position.cursor == "GG" else "GG"

    with pytest.raises(vn.PlayerError, match=r"circle: GG → GB → GG\..*Answer with a whole turn") as raised:
        vn.simulate(1, players=(dithers, "random"), start=constructed("a1,c1", "g8,h8"))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.player, error.game.moves[:3]) == ("dithers", ("GB", "GG", "GB"))
