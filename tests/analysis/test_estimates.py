"""Every estimate is the plain mean over the games, however unevenly they share their openings."""

from statistics import mean

import pandas as pd
import pytest

from tests.analysis.tables import match, plain_points, random_round_robin
from venables import analysis
from venables.analysis.proportions import running_rates

FIRST_SCORES = {"first": 1, "second": 0, "unfinished": 0.5}


def uneven(seed):
    """Some games are missing, and others come several times."""
    games = random_round_robin(seed, "abc", openings=4).sample(50, replace=True, random_state=seed)
    return games.assign(length=games.index**2).reset_index(drop=True)


GAMES, BASELINE = uneven(1), uneven(2)
POINTS = list(plain_points(GAMES))


def share(result):
    return list(GAMES.result).count(result) / len(GAMES)


def test_rates():
    for table in (analysis.rates(GAMES), running_rates(GAMES).query("total == 50")):
        assert list(table.rate) == pytest.approx([share(result) for result in table.result])


def test_player_rates():
    rates = analysis.player_rates(GAMES).set_index(["player", "result"]).rate
    for name in "abc":
        own = [points[name] for points in POINTS if name in points]
        for result, worth in {"win": 1, "loss": 0, "unfinished": 0.5}.items():
            assert rates[name, result] == pytest.approx(own.count(worth) / len(own))


def test_compare():
    scores = analysis.compare(GAMES)
    assert len(scores) == 6
    for row in scores.itertuples():
        own = [points[row.player] for points in POINTS if set(points) == {row.player, row.opponent}]
        assert (row.games, row.score) == (len(own), pytest.approx(mean(own)))


def test_first_side_score_and_means():
    assert analysis.first_side_score(GAMES).score[0] == pytest.approx(mean(GAMES.result.map(FIRST_SCORES)))
    assert analysis.means(GAMES, "length")["mean"][0] == pytest.approx(sum(GAMES.length) / 50)


def test_paired_difference():
    stranger = GAMES.head(1).assign(opening=99, length=10**6)
    row = analysis.paired_difference(pd.concat([GAMES, stranger]), BASELINE, column="length").iloc[0]
    assert row.openings == 4
    assert row.difference == pytest.approx((sum(GAMES.length) - sum(BASELINE.length)) / 50)


def test_quality():
    balance = 1 - abs(share("first") - share("second"))
    assert list(analysis.quality(GAMES).value) == pytest.approx(
        [share("first"), 0, share("unfinished"), balance]
    )


def test_the_heat_map_ranks_by_all_games_and_not_by_pairings():
    # a scores 18 of 22 and b 4 of 22, but b has the better mean of its two pairings' scores.
    games = [match("12" * 9 + "21", ("a", "b")), match("21", ("a", "c")), match("12", ("b", "c"))]
    ax = analysis.plot_heatmap(analysis.compare(pd.concat(games)))
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "c", "b"]


def test_the_t_correction_of_four_openings_worked_by_hand():
    # a makes 2, 2, 1 and 0 points, so p = 5/8. The squared residuals add up to 2.75.
    # The variance is 2.75 / 8² × 4/3, so there are n = p (1 - p) / variance = 45/11 effective games.
    # With 3 degrees of freedom t = 3.1824, and Wilson's formula gives
    # (p + t²/2n ± t sqrt(p (1 - p) / n + t²/4n²)) / (1 + t²/n) = 0.5360 ± 0.4182.
    # The test's statistic is (2p - 1) sqrt(n) = 0.5056, which t(3) exceeds either way with a chance of 0.648.
    a = analysis.compare(match("12121121")).iloc[0]
    assert (a.score, a.low, a.high) == pytest.approx((0.625, 0.1178, 0.9541), abs=1e-4)
    assert a.p_value == pytest.approx(0.648, abs=1e-3)
