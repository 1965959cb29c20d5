import itertools

import numpy as np
import pandas as pd
import pytest

from venables import analysis
from venables.analysis.frames import points_by_seat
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
@pytest.mark.slow
def test_ratings_find_the_known_strengths(seats):
    table = exact_table(seats)
    ratings = analysis.ratings(table, anchor="a").set_index("player")
    assert ratings.rating.to_dict() == pytest.approx(
        {name: 400 * np.log10(s) for name, s in STRENGTHS.items()}, abs=1
    )
    assert ratings.games["c"] == (table[list(PLAYER_COLUMNS[:seats])] == "c").sum(axis=None).sum()


def test_player_rates_count_each_seat():
    rates = analysis.player_rates(exact_table(5)).pivot(index="player", columns="result", values="rate")
    assert rates.win.to_dict() == pytest.approx({name: share / 11 for name, share in STRENGTHS.items()})
    assert list(rates.win + rates.loss) == pytest.approx([1] * 5)


def test_a_forfeit_loses_and_the_others_share_the_game():
    games = exact_table(3).head(1).assign(result="unfinished", forfeit="time", forfeit_seat="second")
    assert list(points_by_seat(games)["_score"]) == [0.5, 0, 0.5]
    losses = analysis.player_rates(games).query("result == 'loss'")
    assert dict(zip(losses.player, losses.games, strict=True)) == {"a": 0, "b": 1, "c": 0}
