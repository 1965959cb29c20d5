import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import venables as vn
from tests.support import wanderer
from venables.common.runs import dispatch

OPTIONS = {"players": ("greedy", "random"), "seed": 9, "swap_sides": True}


@pytest.fixture(scope="module")
def games():
    return vn.simulate(300, workers=1, **OPTIONS)


@pytest.mark.slow
def test_a_game_does_not_depend_on_workers_chunks_or_count(games, monkeypatch):
    assert_frame_equal(vn.simulate(300, workers=3, **OPTIONS), games)
    assert_frame_equal(vn.simulate(41, **OPTIONS), games.head(41))
    monkeypatch.setattr(dispatch, "_MAX_CHUNK", 7)
    assert_frame_equal(vn.simulate(300, **OPTIONS), games)


@pytest.mark.slow
def test_spawned_processes_play_the_same_games(games):
    own = {"players": (wanderer, "greedy"), "seed": 1}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert_frame_equal(vn.simulate(300, executor=executor, **OPTIONS), games)
        assert_frame_equal(vn.simulate(4, executor=executor, **own), vn.simulate(4, **own))
        with pytest.raises(vn.VenablesError, match="cannot be sent to other processes"):
            vn.simulate(4, players=(lambda game, rng: "GB", "random"), executor=executor)


@pytest.mark.slow
def test_a_dask_cluster_plays_the_same_games(games):
    from dask.distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        assert_frame_equal(vn.simulate(300, executor=client.get_executor(), **OPTIONS), games)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "index", "rules", "line"),
    [
        (
            0,
            0,
            {},
            "YYBGYBBG/GABRAARR/BRYYBGYY/BRAGRRBA/YYBGYABR/AGRRBAGG/BGAAGYRA/RRYYGBBY "
            "b1,g1,b3,d3,e3,d4,a7,g8 a1,a4,h5,b6,d6,g6,f7,f8 AG AY 1",
        ),
        (
            7,
            3,
            {},
            "GABRYGBA/RYGAYRBA/AYRBBAGG/BBRGGYRR/RAYYABBY/YGGBRRAG/ARRBGYYG/ABYYAABB "
            "d1,c3,a4,c5,h5,e6,h6,a8 h2,b5,e5,f5,b6,c7,c8,d8 BG AY 1",
        ),
        (
            4294967295,
            1,
            {"coloring": "free", "pieces": 3},
            "BGRYYRAG/YBAGGRYY/RAGGYARA/GRAABYRA/ARRRABBG/GYRBAYRY/YBGRYYGY/YABBYRBY "
            "f4,b5,e7 a2,d4,e5 AA YB 1",
        ),
    ],
)
def test_openings_are_frozen_and_depend_on_neither_player(seed, index, rules, line):
    for players in (("random", "random"), ("planner", "beginner")):
        row = vn.simulate(index + 1, players=players, seed=seed, rules=vn.Rules(**rules)).iloc[index]
        assert str(vn.recreate(row).start) == line


@pytest.mark.slow
def test_swapping_plays_each_opening_both_ways(games):
    assert list(games.opening[:4]) == [0, 0, 1, 1]
    assert list(games.first_player[:4]) == ["greedy", "random"] * 2
    assert (
        vn.recreate(games.iloc[0]).start == vn.recreate(games.iloc[1]).start == vn.Game.new(seed=9).position
    )
    assert ((games.winner == games.first_player) == (games.result == "first")).all()


@pytest.mark.slow
def test_a_picked_seed_is_small_and_repeats_the_run():
    games = vn.simulate(3)
    assert games.seed[0] < 2**32
    assert_frame_equal(vn.simulate(3, seed=games.seed[0]), games)


@pytest.mark.slow
def test_integers_are_safe_to_compute_with_and_no_games_keep_the_columns(games):
    assert {str(dtype) for dtype in games.select_dtypes("number").dtypes} == {"int32", "Int32", "int64"}
    assert_frame_equal(vn.simulate(0, **OPTIONS), games.head(0))


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (-1, {}, "count must be a whole number"),
        (10**13, {}, "GB of memory"),
        (1, {"players": ("expret", "random")}, "Did you mean 'expert'"),
        (1, {"players": "greedy"}, "two players"),
        (1, {"workers": 0}, "workers must be"),
        (1, {"max_moves": 0}, "max_moves must be"),
        (1, {"rules": {"pieces": 3}}, "rules must be a Rules"),
        (1, {"executor": pd}, "get_executor"),
    ],
)
def test_bad_arguments(count, options, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.simulate(count, **options)
