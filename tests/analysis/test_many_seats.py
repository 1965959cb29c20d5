import itertools

import numpy as np
import pandas as pd
import pytest

from venables import analysis
from venables.common.tables.columns import PLAYER_COLUMNS, SEATS

STRENGTHS = {"a": 1, "b": 2, "c": 4, "d": 1, "e": 3}


def exact_table(seats):
    """Each line-up's wins are exactly in proportion to its players' strengths."""
    rows = [
        {**dict(zip(PLAYER_COLUMNS, line_up, strict=False)), "result": seat}
        for line_up in itertools.combinations(STRENGTHS, seats)
        for seat, winner in zip(SEATS, line_up, strict=False)
        for _ in range(100 * STRENGTHS[winner])
    ]
    return pd.DataFrame(rows).assign(seed=1, opening=range(len(rows)))


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_ratings_find_the_known_strengths(seats):
    table = exact_table(seats)
    ratings = analysis.ratings(table, anchor="a").set_index("player")
    assert ratings.rating.to_dict() == pytest.approx(
        {name: 400 * np.log10(s) for name, s in STRENGTHS.items()}, abs=1
    )
    assert ratings.games["c"] == (table[list(PLAYER_COLUMNS[:seats])] == "c").sum(axis=None).sum()


@pytest.mark.slow
def test_the_intervals_of_three_seats_hold_the_truth():
    rng, hits = np.random.default_rng(1), []
    for _ in range(60):
        results = rng.choice(SEATS[:3], 150, p=[1 / 7, 2 / 7, 4 / 7])
        table = pd.DataFrame({**dict(zip(PLAYER_COLUMNS, "abc", strict=False)), "result": results, "seed": 1})
        row = analysis.ratings(table.assign(opening=table.index), anchor="a").set_index("player").loc["c"]
        hits.append(row.low < 400 * np.log10(4) < row.high)
    assert np.mean(hits) >= 0.88


def test_player_rates_count_each_seat():
    rates = analysis.player_rates(exact_table(5)).pivot(index="player", columns="result", values="rate")
    assert rates.win.to_dict() == pytest.approx({name: share / 11 for name, share in STRENGTHS.items()})
    assert list(rates.win + rates.loss) == pytest.approx([1] * 5)


def test_a_tournament_seats_every_three_in_rotation():
    games = analysis.tournament(["random", "rush", "builder", "planner"], 6, seats=3, seed=1)
    assert len(games) == 24
    assert set(games.third_player.value_counts()) == {6}
    assert analysis.ratings(games).player.iloc[-1] == "random"
