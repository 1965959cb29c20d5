import numpy as np
import pytest

import venables as vn
from tests.support import constructed, played
from venables.classic.engine.game import split_turns
from venables.classic.engine.search import TurnSearch

SEARCHERS = ["beginner", "casual", "careful", "sharp", "greedy", "planner", "expert"]


def turn_of(level, game, seed=0):
    game, rng, results = game.copy(), np.random.default_rng(seed), []
    while not (results and results[-1].ends_turn):
        results.append(game.play(vn.player(level)(game.copy(), rng)))
    return results


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stronger", "weaker", "least"),
    [
        ("beginner", "random", 0.7),
        ("greedy", "beginner", 0.7),
        ("planner", "greedy", 0.7),
        ("expert", "planner", 0.7),
        ("expert", "greedy", 0.95),
    ],
)
def test_each_level_beats_the_one_below(stronger, weaker, least):
    games = vn.simulate(
        60 if stronger == "expert" else 400, players=(stronger, weaker), seed=1, swap_sides=True
    )
    assert (games.winner == stronger).mean() + games.winner.isna().mean() / 2 >= least


@pytest.mark.slow
@pytest.mark.parametrize("level", ["random", *SEARCHERS])
def test_self_play_finishes(level):
    games = vn.simulate(30 if level == "expert" else 1_000, players=(level, level), seed=2)
    assert (games.result == "unfinished").mean() < 0.01


def test_random_takes_each_step_equally_often():
    game, rng = constructed("a1,c1", "g8,h8", cursor="RG"), np.random.default_rng(1)
    moves = [vn.player("random")(game, rng) for _ in range(3_000)]
    assert [moves.count(move) for move in game.legal_moves()] == pytest.approx([1_000] * 3, abs=90)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_greedy_takes_a_shortest_capture_and_the_beginner_only_a_near_one(seed):
    game = vn.Game.new(seed=seed)
    shortest = vn.shortest_capture(game, nodes=1_000)
    if shortest:
        greedy = turn_of("greedy", game, seed)
        assert (len(greedy), bool(greedy[-1].captured)) == (len(shortest), True)
    assert bool(turn_of("beginner", game, seed)[-1].captured) == bool(shortest and len(shortest) <= 3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
def test_the_planner_matches_the_engines_exhaustive_search(seed):
    game = vn.Game.new(seed=seed, rules=vn.Rules(pieces=3))
    best = vn.best_turns(game, count=1, nodes=10**6)[0]
    turn = turn_of("planner(nodes=1000000)", game)
    assert sum(len(r.captured) - len(r.sacrificed) for r in turn) == best.captures - best.sacrifices


@pytest.mark.slow
@pytest.mark.parametrize("level", SEARCHERS)
def test_every_line_is_the_shortest_to_its_result(level):
    games = vn.simulate(3, players=(level, level), seed=3, rules=vn.Rules(pieces=4))
    for row in games.itertuples():
        for turn in split_turns(vn.recreate(row).history)[:12]:
            reached = turn[-1].after.pieces.of(turn[0].side)
            shorter = TurnSearch(vn.Game(turn[0].before), 10**6, depth=len(turn) - 1)
            endings = [
                line.effect for line in shorter if line.effect.reason not in ("no_piece", "several_pieces")
            ]
            assert reached not in {tuple(trail[-1] for trail in effect.trails) for effect in endings}


@pytest.mark.slow
@pytest.mark.parametrize("level", ["planner", "expert"])
def test_one_against_one_is_avoided_when_ahead_and_sought_when_behind(level):
    ahead = constructed("a1,a2", "h8", G="a1", B="a2")
    assert played(ahead.copy(), "GB").outcome.result == "draw"
    assert all(turn_of(level, ahead, seed)[-1].reason != "draw" for seed in range(10))
    assert turn_of(level, constructed("a1", "a2,h8", cursor="RR", G="a1", B="a2"))[-1].reason == "draw"


def test_a_tuned_level_is_named_so_that_it_can_be_read_back():
    tuned = vn.player("Expert", nodes=np.int64(5_000))
    assert (tuned.name, vn.player(tuned.name)) == ("expert(nodes=5000)", tuned)


@pytest.mark.parametrize(
    ("who", "options", "message"),
    [
        ("gredy", {}, "Did you mean 'greedy'"),
        ("expert", {"nodes": 0}, "nodes must be"),
        ("random", {"nodes": 5}, "does not search"),
        (print, {"nodes": 5}, "built-in level"),
        (print, {"name": " "}, "cannot be empty"),
        (3, {}, "or a function"),
    ],
)
def test_bad_players(who, options, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.player(who, **options)
