"""Ratings count every game once, whichever games share an opening."""

import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from tests.analysis.tables import match, plain_points, random_round_robin
from venables import analysis


def rating_of(games, **options):
    return analysis.ratings(games, **options).set_index("player").rating.to_dict()


def plain_ratings(games):
    """Zermelo's iteration, over a list of the games and the imaginary draws, each with its weight."""
    played = [(1, points) for points in plain_points(games)]
    line_ups = {frozenset(points) for _, points in played}
    line_ups_of = Counter(name for line_up in line_ups for name in line_up)
    for line_up in line_ups:
        weight = 1 / min(line_ups_of[name] for name in line_up)
        played.append((weight, dict.fromkeys(line_up, 1 / len(line_up))))
    strength = dict.fromkeys(line_ups_of, 1.0)
    for _ in range(200):
        won, due = Counter(), Counter()
        for weight, points in played:
            for name in points:
                won[name] += weight * points[name]
                due[name] += weight / sum(strength[other] for other in points)
        strength = {name: won[name] / due[name] for name in strength}
    elo = {name: 400 * math.log10(value) for name, value in strength.items()}
    return {name: value - sum(elo.values()) / len(elo) for name, value in elo.items()}


@pytest.mark.parametrize("seats", [2, 3])
def test_an_uneven_table_gets_the_ratings_of_a_plain_calculation(seats):
    games = random_round_robin(1, "abcde", seats).iloc[3 * seats :].sample(60, replace=True, random_state=1)
    assert rating_of(games) == pytest.approx(plain_ratings(games), abs=1e-6)


def test_a_sweep_counts_in_full():
    games = pd.concat(
        [
            match("12" * 10, ("ann", "bob")),
            match("11" * 8 + "21" * 2, ("ann", "cy")),
            match("12" + "11" * 9, ("bob", "cy")),
        ]
    )
    assert list(rating_of(games)) == ["ann", "cy", "bob"]  # with 28, 21 and 11 wins


@pytest.mark.parametrize(("seed", "seats"), [(1, 2), (2, 2), (3, 3), (5, 4)])
def test_a_balanced_round_robin_follows_the_scores_and_equal_scores_tie(seed, seats):
    games = random_round_robin(seed, "abcdefg", seats, openings=1)
    scores = pd.DataFrame(plain_points(games)).sum().round(9)
    assert not scores.is_unique
    assert pd.Series(rating_of(games)).rank().to_dict() == scores.rank().to_dict()


def test_shared_openings_change_the_intervals_only():
    games = random_round_robin(1, "abcd")
    shared, apart = analysis.ratings(games), analysis.ratings(games.assign(opening=games.index))
    assert_frame_equal(shared.drop(columns=["low", "high"]), apart.drop(columns=["low", "high"]))
    assert not np.allclose(shared.low, apart.low)


def test_the_interval_of_four_openings_worked_by_hand():
    # 5 points of 8, which are worth 45/11 independent games: a design effect of 88/45.
    # The rating is ln(5.5 / 3.5) = 0.4520 in log odds.
    # The cautious fit adds 44/45 of a point to each side, so p = 0.60045, or 0.4073 in log odds.
    # Its standard error is sqrt(88/45 / (9.9556 p (1 - p))) = 0.90485, and t(3) = 3.1824 makes that 2.8796.
    a = analysis.ratings(match("12121121"), anchor="b").iloc[0]
    in_log_odds = np.array([a.low, a.rating, a.high]) * math.log(10) / 400
    assert in_log_odds == pytest.approx([0.4073 - 2.8796, 0.4520, 0.4520 + 2.8796], abs=2e-4)


def test_odds_of_ten_to_one_are_400_points():
    games = pd.concat([match(("12" * 10 + "21") * 300, tuple(pair)) for pair in ("ab", "bc")])
    assert rating_of(games, anchor="c") == pytest.approx({"a": 800, "b": 400, "c": 0}, abs=1)
    assert rating_of(games) == pytest.approx({"a": 400, "b": 0, "c": -400}, abs=1)


@pytest.mark.filterwarnings("error")
def test_a_perfect_score_does_not_break_the_fit():
    top = analysis.ratings(match("12" * 10), anchor="b").iloc[0]
    assert top.rating == pytest.approx(400 * np.log10(20.5 / 0.5))
    assert 0 < top.low < top.rating < top.high < np.inf


@pytest.mark.filterwarnings("error")
def test_a_long_ladder_of_perfect_scores_is_fitted():
    games = pd.concat([match("12" * 10, (f"{n:02}", f"{n + 1:02}")) for n in range(40)])
    assert list(rating_of(games)) == [f"{n:02}" for n in range(41)]
