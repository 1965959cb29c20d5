"""`recreate` plays the kernel's moves in the engine, and raises unless every column agrees."""

import dataclasses

import pandas as pd
import pytest

import venables as vn
from tests.support import HOUSE_RULES, MID_TURN, STUCK_BOARD, VARIANTS, constructed, mixed_rules
from venables.classic.engine.board import SQUARES
from venables.classic.simulation.series import ClassicSeries

pytestmark = pytest.mark.slow  # they need the compiled kernel

QUICK_EXPERT = "expert(nodes=2000)"


def check(games):
    for row in games.itertuples():
        game = vn.recreate(row)
        assert (len(game.moves), game.outcome.result if game.outcome else "unfinished") == (
            row.moves,
            row.result,
        )


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_kernel_games_replay_in_the_engine(rules):
    for seed, pieces in enumerate((2, 5, 8, 16)):
        options = {"rules": dataclasses.replace(rules, pieces=pieces), "seed": seed, "swap_sides": True}
        check(vn.simulate(2, max_moves=600, **options))
        for players in (("beginner", "random"), ("greedy", "planner"), (QUICK_EXPERT, "planner")):
            check(vn.simulate(4, players=players, **options))


@pytest.mark.parametrize("seed", range(30))
def test_any_mix_of_rules_replays_in_the_engine(seed):
    options = {"rules": mixed_rules(seed), "seed": seed, "swap_sides": True, "max_moves": 300}
    for players in (("random", "beginner"), ("casual", "greedy"), (QUICK_EXPERT, "planner")):
        check(vn.simulate(2, players=players, **options))


def test_the_kernels_fair_deal_ignores_the_house_rules_too():
    check(vn.simulate(4, rules=vn.Rules(fair_deal=True, pieces=5, **HOUSE_RULES), seed=1, max_moves=50))


def test_a_start_in_mid_turn_has_only_the_rest_of_its_limit():
    rules = vn.Rules(turn_limit=4, quiet_opening=True)
    games = vn.simulate(
        20, players=("planner", "random"), start=f"{MID_TURN} 3", rules=rules, seed=1, max_turns=1
    )
    assert (set(games.moves), set(games.start)) == ({1}, {f"{MID_TURN} 3q"})
    check(games)


@pytest.mark.parametrize("level", ["beginner", "casual", "greedy", "planner", QUICK_EXPERT])
def test_no_level_sacrifices_its_team_below_the_minimum(level):
    games = vn.simulate(200, players=(level, level), rules=vn.Rules(min_pieces=8), seed=1)
    lost_by_own_move = (games.result == "second") == (games.turns % 2 == 1)
    assert (games.result != "unfinished").all()
    assert not (lost_by_own_move & (games.result != "draw")).any()


STARTS = {
    "mid-turn": MID_TURN,
    "second to move": f"{STUCK_BOARD} c4,h8,a1 e1-e2,g4-h4 BB YA 2",
    "already stuck": f"{STUCK_BOARD} b1-a2-a1,g1-g2-h2-h1 c4,h8 YA BB 1",
    "finished": f"{STUCK_BOARD} - h8 YA BB 1",
    "drawn": f"{STUCK_BOARD} a1 h8 YA BB 1",
    "crowded": f"{STUCK_BOARD} {','.join(SQUARES[:40])} {','.join(SQUARES[40:])} YA BB 1",
    "one color": str(constructed("a1,c1,e1", "g8,h8").position),
}


@pytest.mark.parametrize("name", STARTS)
@pytest.mark.parametrize(
    "level", ["random", "beginner", "casual", "sharp", "greedy", "planner", QUICK_EXPERT, "expert(nodes=1)"]
)
def test_any_start_position(name, level):
    games = vn.simulate(
        2, players=(level, "greedy"), start=STARTS[name], seed=1, swap_sides=True, max_moves=400
    )
    assert vn.recreate(games.iloc[1]).start == vn.Position.parse(STARTS[name])
    check(games)


@pytest.mark.parametrize("limits", [{"max_turns": 3}, {"max_moves": 7}])
@pytest.mark.parametrize("level", ["random", "planner"])
def test_a_game_cut_off_is_unfinished(level, limits):
    games = vn.simulate(20, players=(level, level), seed=1, **limits)
    assert set(games.result) == {"unfinished"}
    assert games.winner.isna().all()
    ((limit, value),) = limits.items()
    assert set(games[limit.removeprefix("max_")]) == {value}
    check(games)


@pytest.mark.parametrize("level", ["random", "beginner", "casual", "sharp", "greedy", "planner", "expert"])
@pytest.mark.parametrize("rules", [None, vn.Rules(**HOUSE_RULES)], ids=["standard", "house"])
def test_a_level_asked_turn_by_turn_plays_as_it_does_in_a_simulation(level, rules):
    games = vn.simulate(4, players=(level, "greedy"), seed=5, rules=rules, swap_sides=True)
    series = ClassicSeries((level, "greedy"), 5, rules, swap_sides=True)
    assert [series.in_engine(i).moves for i in range(4)] == [
        vn.recreate(row).moves for row in games.itertuples()
    ]


def test_random_play_has_the_rates_of_an_independent_c_program():
    games = vn.simulate(20_000, seed=1)
    found = pd.Series(
        {"draws": (games.result == "draw").mean(), "moves": games.moves.mean(), "turns": games.turns.mean()}
    )
    assert list(found) == pytest.approx([0.465, 1493, 146.2], rel=0.02)
