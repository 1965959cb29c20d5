import pandas as pd
import pytest

import venables as vn


def games(**counts):
    return pd.DataFrame({"result": [result for result, count in counts.items() for _ in range(count)]})


def test_the_wilson_interval_of_81_in_263():
    first = vn.rates(games(first=81, draw=182)).iloc[0]
    assert (first.result, first.games, first.total) == ("first", 81, 263)
    assert [first.rate, first.low, first.high] == pytest.approx([0.3080, 0.2553, 0.3662], abs=5e-5)


def test_unfinished_games_count_in_the_total_and_are_no_draws():
    rates = vn.rates(games(first=1, unfinished=3))
    assert dict(zip(rates.result, rates.rate, strict=True)) == {
        "first": 0.25,
        "second": 0,
        "draw": 0,
        "unfinished": 0.75,
    }


def test_one_game_has_wide_intervals_that_hold_their_rates():
    rates = vn.rates(games(draw=1)).set_index("result")
    assert list(rates.loc["first", ["low", "high"]]) == [0, pytest.approx(0.7935, abs=1e-4)]
    assert list(rates.loc["draw", ["low", "high"]]) == [pytest.approx(0.2065, abs=1e-4), 1]


@pytest.mark.parametrize("dtype", [object, "category"])
def test_groups_keep_their_own_totals_even_with_a_missing_key(dtype):
    table = games(first=3, draw=3).assign(player=pd.Series(["b", "a", None, "b", "b", "a"], dtype=dtype))
    draws = vn.rates(table, by="player").query("result == 'draw'")
    assert (list(draws.player[:2]), list(draws.games), list(draws.total)) == (
        ["a", "b"],
        [1, 2, 0],
        [2, 3, 1],
    )


@pytest.mark.parametrize("by", [None, "player"])
def test_no_games_give_no_rows(by):
    rates = vn.rates(games().assign(player="a"), by=by)
    assert rates.empty
    assert list(rates.columns)[-3:] == ["rate", "low", "high"]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (pd.DataFrame({"x": [1]}), {}, "no column 'result'"),
        (games(draw=1), {"by": ["player"]}, "no column 'player'"),
        (games(draw=1), {"by": "result"}, "Cannot group by 'result'"),
        (games(draw=1), {"confidence": 95}, "between 0 and 1"),
        (pd.DataFrame({"result": ["draw", None]}), {}, "empty in 1 row"),
        ([1], {}, "Expected a DataFrame"),
    ],
)
def test_bad_input(table, options, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.rates(table, **options)
