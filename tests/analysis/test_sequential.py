import numpy as np
import pytest

import venables as vn
from venables import analysis
from venables.analysis.sequential import PAIR_SCORES, bounds_for, decide

GAIN, TRIALS = 0.6, 300


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chances", "wrong"),
    [
        ([0.25, 0, 0.5, 0, 0.25], "better"),
        ([0.1, 0.05, 0.7, 0.05, 0.1], "better"),
        ([0.16, 0, 0.48, 0, 0.36], "no better"),
        ([0.03, 0.04, 0.66, 0.04, 0.23], "no better"),
    ],
)
def test_it_errs_about_as_often_as_it_says(chances, wrong):
    assert np.dot(chances, PAIR_SCORES) == pytest.approx(0.5 if wrong == "better" else GAIN)
    rng, bounds = np.random.default_rng(1), bounds_for(0.1, 0.1)
    verdicts = [
        decide(rng.choice(PAIR_SCORES, 500, p=chances).tolist(), GAIN, bounds)[0] for _ in range(TRIALS)
    ]
    assert 0.02 < verdicts.count(wrong) / TRIALS < 0.12


@pytest.mark.slow
def test_it_stops_early_either_way_and_keeps_the_games():
    better, worse = (
        analysis.sequential_test(*pair, seed=1) for pair in (("planner", "greedy"), ("greedy", "planner"))
    )
    assert (better.verdict, worse.verdict) == ("better", "no better")
    assert len(better.games) == better.evidence.index[-1] < 100
    assert better.score == analysis.compare(better.games).set_index("player").score["planner"]
    assert vn.recreate(better.games.iloc[-1]).outcome


@pytest.mark.slow
def test_it_says_when_the_games_ran_out_and_plays_tirnoval():
    assert analysis.sequential_test("greedy", "greedy", max_games=6, seed=1).verdict == "undecided"
    assert analysis.sequential_test("planner", "rush", elo=150, seed=1).verdict == "better"
