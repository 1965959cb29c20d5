"""Known answers, odd tables, and clear errors."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import venables as vn
from tests.analysis.tables import match, sample
from venables import analysis


def test_compare_counts_draws_and_unfinished_games_as_halves():
    a, b = analysis.compare(match("1211d1u2")).to_dict("records")
    assert (a["player"], a["games"], a["openings"], a["unfinished"], a["score"], b["score"]) == (
        "a",
        8,
        4,
        1,
        0.625,
        0.375,
    )
    assert (a["low"], a["p_value"]) == pytest.approx((1 - b["high"], b["p_value"]))


def test_a_perfect_score_has_the_wilson_interval_of_its_openings():
    a = analysis.compare(match("12" * 10)).iloc[0]
    assert (a.score, a.low, a.high) == pytest.approx((1, 0.7225, 1), abs=1e-4)
    assert a.p_value == pytest.approx(2 * stats.norm.sf(10**0.5))


def test_first_side_score():
    assert analysis.first_side_score(match("111d2u")).score[0] == pytest.approx(4 / 6)


def test_player_rates_follow_a_player_across_sides_and_skip_self_play():
    table = analysis.player_rates(pd.concat([match("1211d2u2"), match("11", ("a", "a"))]))
    a = table[table.player == "a"]
    assert dict(zip(a.result, a.games, strict=True)) == {"win": 5, "loss": 1, "draw": 1, "unfinished": 1}


def test_means_and_paired_differences_are_scipys_t_intervals():
    one, other = [3.0, 5, 4, 9, 7], [1.0, 4, 4, 5, 6]
    tables = [pd.DataFrame({"seed": 1, "opening": range(5), "x": values}) for values in (one, other)]
    mean = analysis.means(tables[0], "x").iloc[0]
    assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp(one, 0).confidence_interval())
    difference = analysis.paired_difference(tables[0], tables[1][::-1], column="x").iloc[0]
    assert (difference.low, difference.high) == pytest.approx(
        stats.ttest_rel(one, other).confidence_interval()
    )


def test_games_needed():
    assert analysis.games_needed(0.01) == 9_604


def test_quality_of_four_known_games():
    games = match("11du").assign(turns=[3, 0, 1, 0], opening=range(4))
    turns = pd.DataFrame(
        [
            (0, 1, "first", 0, 1, 2, 3),
            (0, 2, "second", 0, 0, 2, 3),
            (0, 3, "first", 3, 0, 2, 0),
            (2, 1, "first", 1, 0, 1, 1),
        ],
        columns=["row", "turn", "side", "captures", "sacrifices", "first_pieces", "second_pieces"],
    )
    table = analysis.quality(games, turns.assign(seed=1, game=turns.row))
    # Game 0 begins its turns at 3-3, 2-3 and 2-3, and the drawn game at 1-2.
    assert dict(zip(table.measure, table.value, strict=True)) == pytest.approx(
        {
            "first_player_advantage": 0.5,
            "drawishness": 0.25,
            "timeouts": 0.25,
            "balance": 0.5,
            "lead_changes": (1 / 3) / 4,
            "drama": ((0 + 0.2 + 0.2) / 3 + (1 / 3) / 2) / 4,
        }
    )
    assert ((table.low <= table.value) & (table.value <= table.high)).all()


@pytest.mark.slow
def test_quality_refuses_the_turns_of_other_games():
    games = vn.simulate(4, seed=1, players=("greedy", "greedy"))
    assert len(analysis.quality(games, vn.turns(games))) == 6
    with pytest.raises(vn.VenablesError, match="not the turns of these games"):
        analysis.quality(games[1:], vn.turns(games))


TABLES = {
    "player_rates": analysis.player_rates,
    "compare": analysis.compare,
    "first_side_score": analysis.first_side_score,
    "ratings": analysis.ratings,
    "quality": analysis.quality,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TABLES)
@pytest.mark.slow
def test_no_games_one_game_and_a_missing_column(name):
    function = TABLES[name]
    for results in ("1", "u", "dd"):
        one = function(match(results))
        assert np.isfinite(one.select_dtypes("number")).all(axis=None)
        assert (one.high > one.low).all()
    none = function(match("1").head(0))
    assert (len(none), list(none)) == (0, list(one))
    with pytest.raises(vn.VenablesError, match="no column 'result'"):
        function(match("12").drop(columns="result"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: analysis.compare(match("12", ("a", "a"))), "self-play"),
        (lambda: analysis.compare(match("12").assign(result="won")), "not 'won'"),
        (lambda: analysis.ratings(pd.concat([match("12"), match("12", ("c", "d"))])), "never met"),
        (lambda: analysis.ratings(match("12"), anchor="z"), "Unknown anchor"),
        (lambda: analysis.paired_difference(match("1212"), match("1212", seed=2)), "same seed"),
        (lambda: analysis.means(match("12"), "result"), "must hold numbers"),
        (lambda: analysis.tournament(["greedy", "greedy"], 2), "different names"),
        (lambda: analysis.tournament(["greedy", "random"], 3), "even count"),
        (lambda: analysis.first_side_score(sample("tirnoval-results").assign(players=1)), "two players"),
        (
            lambda: analysis.paired_difference(sample("results"), sample("tirnoval-results")),
            "different games",
        ),
        (lambda: analysis.means(match("12"), ["game"]), "no column"),
        (lambda: analysis.plot_rates(vn.rates(match("1")), ax=[]), "must be an Axes"),
        (lambda: analysis.games_needed(5), "margin must be"),
        (lambda: analysis.plot_rates(vn.rates(match(""))), "nothing to plot"),
        (lambda: analysis.plot_heatmap(match("1")), "no column 'low' or 'high'"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(vn.VenablesError, match=message):
        call()
