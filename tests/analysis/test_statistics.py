"""Known answers, odd tables, and how often the intervals hold the truth."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

import venables as vn
from tests.analysis.tables import match, random_match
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
    assert (analysis.games_needed(0.01), analysis.games_needed(0.03, rate=0.1)) == (9_604, 385)


def test_a_tournament_pairs_everyone_and_a_newcomer_changes_no_other_game():
    small, large = (
        analysis.tournament(names, 4, seed=1)
        for names in (["random", "greedy"], ["greedy", "beginner", "random"])
    )
    assert list(large.groupby(["first_player", "second_player"], observed=True).size()) == [2] * 6
    assert list(large[large.seed == small.seed[0]].checksum) == list(small.checksum)
    assert vn.recreate(large.iloc[-1]).outcome.result == large.result.iloc[-1]
    assert (large.winner == large.first_player).sum() == (large.result == "first").sum()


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
        (lambda: analysis.first_side_score(vn.tirnoval.simulate(2, players=["rush"])), "two players"),
        (
            lambda: analysis.paired_difference(vn.simulate(4, seed=1), vn.tirnoval.simulate(4, seed=1)),
            "different games",
        ),
        (lambda: analysis.means(match("12"), ["game"]), "no column"),
        (lambda: analysis.plot_rates(vn.rates(match("1")), ax=[]), "must be an Axes"),
        (lambda: analysis.games_needed(5), "margin must be"),
        (lambda: analysis.plot_rates(vn.rates(match(""))), "nothing to plot"),
        (lambda: analysis.plot_heatmap(match("1")), "no column 'player'"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(vn.VenablesError, match=message):
        call()


def expected(log_odds, luck):
    return stats.norm.expect(lambda z: special.expit(log_odds + luck * z))


def three_players(rng):
    gaps = {"ab": 1.0, "bc": 0.5, "ac": 1.5}
    return pd.concat(
        [
            random_match(rng, 60, gap, players=tuple(pair), seed=ord(pair[0]) + ord(pair[1]))
            for pair, gap in gaps.items()
        ]
    )


def one_against_two_twins(rng):
    """`b` and `c` play alike, so on the same openings `a` has the very same games against both."""
    games = random_match(rng, 60, 1.0)
    twins = match("1122" * 200, ("b", "c"), seed=2).assign(opening=range(800))
    return pd.concat([games, games.replace({"b": "c"}), twins])


def two_runs(rng):
    """The first 120 games favor the first side, and the other 120 are their baseline."""
    return pd.concat([random_match(rng, 60, 0, 0.5, 2), random_match(rng, 60)])


def each(function, *arguments):
    """One call for all samples is many times quicker than a call for each."""
    return lambda samples: function(samples, *arguments, by="sample").drop_duplicates("sample")


def balances(samples):
    return analysis.quality(samples, by="sample").query("measure == 'balance'")


def differences(samples):
    runs = (sample for _, sample in samples.groupby("sample"))
    return pd.concat(analysis.paired_difference(run.head(120), run.tail(120)) for run in runs)


def ratings_of_a(samples):
    """Twenty samples share each fit. They have only the anchor in common, so none moves another's ratings."""
    for side in ("first_player", "second_player"):
        samples[side] = samples[side].where(
            samples[side] == "c", samples[side] + samples["sample"].astype(str)
        )
    fits = pd.concat(
        analysis.ratings(part, anchor="c") for _, part in samples.groupby(samples["sample"] // 20)
    )
    return fits[fits.player.str.startswith("a")]


SAMPLES = 600
A_SCORE = (expected(1.3, 2) + 1 - expected(-0.3, 2)) / 2
FIRST_SCORE = expected(0.5, 2)
# How a sample is drawn, how the samples get an interval each, and the truth.
COVERAGE = {
    "rates": (lambda rng: random_match(rng, 60, edge=0.5), each(vn.rates), special.expit(0.5)),
    "rates, sides swapped": (lambda rng: random_match(rng, 80, 0, 0.5, 3), each(vn.rates), expected(0.5, 3)),
    "rates, each game thrice": (
        lambda rng: pd.concat([random_match(rng, 30, edge=0.5).assign(opening=range(60))] * 3),
        each(vn.rates),
        special.expit(0.5),
    ),
    "rates, some games repeated": (
        lambda rng: random_match(rng, 60, edge=0.5).sample(240, replace=True, random_state=rng),
        each(vn.rates),
        special.expit(0.5),
    ),
    "ratings": (three_players, ratings_of_a, 1.5 * 400 / np.log(10)),
    "ratings, shared openings": (one_against_two_twins, ratings_of_a, 400 / np.log(10)),
    "compare": (lambda rng: random_match(rng, 80, 0.8, 0.5, 2), each(analysis.compare), A_SCORE),
    "player_rates": (lambda rng: random_match(rng, 80, 0.8, 0.5, 2), each(analysis.player_rates), A_SCORE),
    "first_side_score": (
        lambda rng: random_match(rng, 80, 0, 0.5, 2),
        each(analysis.first_side_score),
        FIRST_SCORE,
    ),
    "balance": (lambda rng: random_match(rng, 200, 0, 1.5, 2), balances, 2 - 2 * expected(1.5, 2)),
    "paired_difference": (two_runs, differences, FIRST_SCORE - 0.5),
    "means": (
        lambda rng: match("1" * 60).assign(x=rng.normal(size=30).repeat(2)),
        each(analysis.means, "x"),
        0,
    ),
}


def drawn(draw):
    """One table of numbered samples, no two of which share a seed."""
    rng = np.random.default_rng(1)
    tables = [draw(rng) for _ in range(SAMPLES)]
    samples = pd.concat(tables).assign(sample=np.repeat(range(SAMPLES), [len(table) for table in tables]))
    return samples.assign(seed=samples["seed"] * SAMPLES + samples["sample"])


@pytest.mark.slow
@pytest.mark.parametrize("name", COVERAGE)
def test_95_percent_intervals_cover_about_95_percent(name):
    draw, intervals_of, truth = COVERAGE[name]
    intervals = intervals_of(drawn(draw))
    assert len(intervals) == SAMPLES
    assert 0.92 <= ((intervals.low <= truth) & (truth <= intervals.high)).mean() <= 0.98


@pytest.fixture
def ax():
    figure, ax = plt.subplots()
    yield ax
    figure.canvas.draw()
    plt.close(figure)


DOLLARS = (r"$\a$", "b")


def test_plot_rates(ax):
    assert analysis.plot_rates(vn.rates(match("111d", DOLLARS), by="first_player"), ax=ax) is ax
    assert [bar.get_height() for bar in ax.patches] == [1, 0.5, 0, 0.5]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("First player", "Share of games")


def test_plot_intervals(ax):
    table = pd.DataFrame({"who": DOLLARS, "x": [1, 2], "low": [0, 1], "high": [3, 5]})
    assert analysis.plot_intervals(table, "x", "who", ax=ax) is ax
    assert [line.tolist() for line in ax.collections[0].get_segments()] == [
        [[0, 0], [3, 0]],
        [[1, 1], [5, 1]],
    ]


def test_plot_heatmap(ax):
    assert analysis.plot_heatmap(analysis.compare(match("2122", DOLLARS)), ax=ax) is ax
    assert ax.images[0].get_array().tolist() == [[None, 0.75], [0.25, None]]
    assert ax.get_yticklabels()[0].get_text() == "b"


def test_plot_convergence(ax):
    assert analysis.plot_convergence(match("1dd1"), ax=ax) is ax
    assert list(ax.lines[0].get_ydata()) == pytest.approx([1, 1 / 2, 1 / 3, 1 / 2])
