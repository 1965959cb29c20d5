import pandas as pd
import pytest

import venables as vn
from tests.support import MID_TURN, VARIANTS, act, played, run_ticks
from venables.classic.kernel import loader

pytestmark = pytest.mark.slow  # they need the compiled kernel

QUICK = "master(nodes=5000)"


@pytest.mark.parametrize("rules", [*VARIANTS, vn.Rules(pieces=2), vn.Rules(pieces=16)], ids=str)
def test_it_plays_by_the_engines_rules_and_beats_the_planner(rules):
    games = vn.simulate(6, players=(QUICK, "planner"), rules=rules, seed=1, swap_sides=True, max_turns=80)
    assert (games.winner == QUICK).sum() > (games.winner == "planner").sum()
    assert len(vn.recreate(games.iloc[3]).moves) == games.moves[3]


def test_it_beats_the_expert():
    games = vn.simulate(6, players=("master", "expert"), seed=3, swap_sides=True)
    assert (games.winner == "master").sum() >= 4


def test_its_games_do_not_depend_on_the_workers_or_on_the_games_before():
    alone, shared = (vn.simulate(8, players=(QUICK, QUICK), seed=2, workers=count) for count in (1, 3))
    pd.testing.assert_frame_equal(alone, shared)
    assert len(vn.turns(alone.iloc[[7]])) == alone.turns[7]


def test_it_takes_over_in_mid_turn_in_a_widget():
    widget = vn.play(game=MID_TURN, players=(QUICK, None), seed=1)
    run_ticks(widget)
    assert widget.game.history[-1].ends_turn


def test_a_browser_does_not_offer_it(monkeypatch):
    assert "master" in act(vn.play(), "trails")
    monkeypatch.setattr(loader, "is_available", lambda: False)
    assert "master" not in act(vn.play(), "trails")


def test_it_takes_a_win_that_is_there():
    start = vn.Game(vn.scenario("win").start)
    assert played(start, vn.evaluate(start).moves).outcome.result == "first"
