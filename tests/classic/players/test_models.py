"""The three models of people, compiled and in plain Python."""

from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import venables as vn
from tests.support import wanderer
from venables.classic.coach.exchanges import captures
from venables.classic.coach.sight import FIVE_MOVES
from venables.classic.engine.game import replayed
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.search import TurnSearch
from venables.classic.kernel.levels import FALLIBLE, LEVELS, fallible
from venables.classic.players import levels
from venables.classic.players.levels import Level
from venables.classic.players.lookup import ROSTER
from venables.common.runs.seeds import PLAY, Stream
from venables.tournament.files import player_name

MODELS = ["casual", "careful", "sharp"]


@pytest.fixture(params=["compiled", "plain"])
def turn_of(request, monkeypatch):
    """The game after one turn of a model with these lapses."""
    if request.param == "plain":
        monkeypatch.setattr(levels.loader, "is_available", lambda: False)

    def play(game, seed, **lapses):
        model = Level("model", fallible(**lapses), nodes=2_000)
        return replayed(game.copy(), model.plan(game, Stream(seed, 0, PLAY)))

    return play


@cache
def opening_with_one_capture(moves):
    """It is so many moves long and costs nothing, and the turn can end sooner. No other is within five."""
    for seed in range(5_000):
        game = vn.Game.new(seed=seed, rules=vn.Rules(pieces=4))
        endings = [line for line in TurnSearch(game, 500, 5) if line.effect.reason not in TURN_GOES_ON]
        taking = [line for line in endings if line.effect.captured]
        is_plain = [(len(line.moves), len(line.effect.trails)) for line in taking] == [(moves, 4)]
        if is_plain and len(endings[0].moves) < moves:
            return game
    raise AssertionError("no such opening")


@pytest.mark.parametrize("moves", [2, 5])
@pytest.mark.slow
def test_the_longer_a_capture_the_more_often_it_is_overlooked(turn_of, moves):
    game = opening_with_one_capture(moves)
    turns = [turn_of(game, seed, sight=5, notices=80, checks=0) for seed in range(400)]
    share = sum(bool(after.history[-1].captured) for after in turns) / len(turns)
    assert share == pytest.approx(0.8**moves, abs=0.07)


@pytest.mark.slow
def test_a_capture_out_of_sight_is_never_made(turn_of):
    game = opening_with_one_capture(5)
    for sight in (4, 5):
        turns = [turn_of(game, seed, sight=sight, notices=100, checks=0) for seed in range(30)]
        assert {bool(after.history[-1].captured) for after in turns} == {sight == 5}


@pytest.mark.slow
def test_checking_the_reply_leaves_fewer_pieces_open(turn_of):
    left_open = Counter()
    for seed in range(100):
        for checks in (0, 50, 100):
            after = turn_of(vn.Game.new(seed=seed), seed, sight=4, notices=100, checks=checks)
            left_open[checks] += any(captures(after.position, after.rules, FIVE_MOVES.reply))
    assert left_open[0] > left_open[50] > left_open[100]


def test_a_browser_gives_a_model_its_own_lapses(monkeypatch):
    monkeypatch.setitem(levels.PLAIN_PLAYERS, FALLIBLE, lambda game, rng, nodes, **lapses: [lapses])
    assert vn.player("careful").plain_plan(vn.Game.new(seed=1), 0) == [
        {"sight": 6, "notices": 85, "checks": 70}
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(list(LEVELS)[1:6])))
def test_each_step_from_beginner_to_greedy_is_a_fair_one(weaker, stronger):
    games = vn.simulate(1_000, players=(stronger, weaker), seed=1, swap_sides=True)
    assert 0.6 <= (games.winner == stronger).mean() + games.winner.isna().mean() / 2 <= 0.85
    assert (games.result == "unfinished").mean() < 0.01


@pytest.mark.slow
@pytest.mark.parametrize("level", MODELS)
def test_its_captures_are_short_enough_to_follow(level):
    turns = vn.turns(vn.simulate(200, players=(level, level), seed=1))
    assert (turns.moves[turns.captures > 0] <= 10).mean() >= 0.99


@pytest.mark.parametrize("name", ROSTER.names)
def test_every_levels_name_is_guarded_alike(name):
    assert vn.player(wanderer, name=name).name == player_name(name, ROSTER) == f"{name} (own)"


@pytest.mark.slow
def test_a_stored_row_of_a_users_player_with_such_a_name_still_opens(tmp_path):
    mine = vn.player(wanderer, name="casual")
    stored = vn.simulate(1, players=(mine, "greedy"), seed=1).astype({"first_player": str})
    stored.assign(first_player="casual").to_csv(tmp_path / "games.csv", index=False)
    row = vn.read_results(tmp_path / "games.csv").iloc[0]
    assert (row.first_player, len(vn.recreate(row).moves)) == ("casual", row.moves)
