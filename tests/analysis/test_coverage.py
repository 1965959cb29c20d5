"""How often the 95% intervals hold the truth, in samples that are drawn with a known one."""

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

import venables as vn
from tests.analysis.tables import random_match
from venables import analysis
from venables.common.tables.columns import SEATS

pytestmark = pytest.mark.slow

SAMPLES = 600
ELO = 400 / np.log(10)


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def matches(rng, openings, *odds, **options):
    """A `random_match` for each sample, all in one table, since one call for all is many times quicker."""
    games = random_match(rng, SAMPLES * openings, *odds, **options)
    return games.assign(sample=games.opening // openings)


def expected(log_odds, luck):
    return stats.norm.expect(lambda z: special.expit(log_odds + luck * z))


def assert_cover(intervals, truth):
    assert len(intervals) == SAMPLES
    assert 0.92 <= ((intervals.low <= truth) & (truth <= intervals.high)).mean() <= 0.98


def first_rates(games):
    return analysis.rates(games, by="sample").query("result == 'first'")


@pytest.mark.parametrize("luck", [0, 3])
def test_rates(rng, luck):
    assert_cover(first_rates(matches(rng, 80, 0, 0.5, luck)), expected(0.5, luck))


def test_rates_with_each_game_three_times(rng):
    games = matches(rng, 30, 0, 0.5)
    assert_cover(first_rates(pd.concat([games.assign(opening=games.game)] * 3)), special.expit(0.5))


def test_rates_with_some_games_repeated(rng):
    games = matches(rng, 60, 0, 0.5).sample(frac=2, replace=True, random_state=rng)
    assert_cover(first_rates(games), special.expit(0.5))


def test_rates_from_one_start():
    """Few different games come of it. All samples together stand for the truth."""
    start = vn.Game.new(seed=2, rules=vn.Rules(pieces=3, min_pieces=3))
    games = vn.simulate(SAMPLES * 60, players=("casual", "casual"), start=start, seed=1)
    assert games.checksum.nunique() < len(games) / 2
    assert_cover(first_rates(games.assign(sample=games.game // 60)), (games.result == "first").mean())


def rare_games(rng, rates, count):
    """A sample for each rate."""
    won = rng.random((len(rates), count)) < rates[:, None]
    opening = np.arange(won.size)
    games = pd.DataFrame({"seed": 1, "opening": opening, "sample": opening // count, "won": won.ravel()})
    return games.assign(result=np.where(games.won, "first", "second"))


@pytest.mark.parametrize("end", [0, 1])
def test_rates_and_means_near_the_ends(rng, end):
    truth = abs(end - rng.uniform(0, 0.02, SAMPLES))
    games = rare_games(rng, truth, 300)
    assert_cover(first_rates(games), truth)
    assert_cover(analysis.means(games, "won", by="sample"), truth)


@pytest.mark.parametrize(("margin", "rate"), [(0.02, 0.005), (0.02, 0.995), (0.03, 0.1), (0.05, 0.5)])
def test_the_games_needed_give_the_margin_and_half_as_many_do_not(rng, margin, rate):
    def share_within(count):
        rates = first_rates(rare_games(rng, np.full(SAMPLES, rate), count))
        return (rates.high - rates.low <= 2 * margin).mean()

    needed = analysis.games_needed(margin, rate=rate)
    assert share_within(needed) >= 0.95 > share_within(needed // 2)


def test_scores_and_rates_of_players(rng):
    games, truth = matches(rng, 80, 0.8, 0.5, 2), (expected(1.3, 2) + 1 - expected(-0.3, 2)) / 2
    assert_cover(analysis.compare(games, by="sample").query("player == 'a'"), truth)
    assert_cover(analysis.player_rates(games, by="sample").query("player == 'a' and result == 'win'"), truth)


def test_first_side_score(rng):
    assert_cover(analysis.first_side_score(matches(rng, 80, 0, 0.5, 2), by="sample"), expected(0.5, 2))


def test_balance(rng):
    quality = analysis.quality(matches(rng, 200, 0, 1.5, 2), by="sample")
    assert_cover(quality.query("measure == 'balance'"), 2 - 2 * expected(1.5, 2))


def test_means(rng):
    games = matches(rng, 30).assign(x=rng.normal(size=30 * SAMPLES).repeat(2))
    assert_cover(analysis.means(games, "x", by="sample"), 0)


def test_paired_differences_of_uneven_tables(rng):
    def run(mean):
        """One to four games on each opening, which share its luck."""
        opening = np.arange(40).repeat(rng.integers(1, 5, 40))
        return pd.DataFrame({"seed": 1, "opening": opening, "x": rng.normal(mean + luck[opening])})

    rows = []
    for _ in range(SAMPLES):
        luck = rng.normal(size=40)
        rows.append(analysis.paired_difference(run(1), run(0), column="x"))
    assert_cover(pd.concat(rows), 1)


def ratings_of_a(games):
    """Thirty samples share each fit. They have only the anchor in common, so none moves another's ratings."""
    number = games["sample"].astype(str)
    own_names = {
        side: games[side].where(games[side] == "c", games[side] + number)
        for side in games.filter(like="_player")
    }
    fits = games.assign(**own_names).groupby(games["sample"] // 30)
    ratings = pd.concat(analysis.ratings(part, anchor="c") for _, part in fits)
    return ratings[ratings.player.str.startswith("a")]


def test_ratings(rng):
    gaps = {"ab": 1.0, "bc": 0.5, "ac": 1.5}
    pairings = [
        matches(rng, 60, gaps[pair], players=tuple(pair), seed=seed) for seed, pair in enumerate(gaps)
    ]
    assert_cover(ratings_of_a(pd.concat(pairings, ignore_index=True)), 1.5 * ELO)


def test_ratings_where_pairings_share_their_openings(rng):
    """`b` and `c` play alike, so on the same openings `a` has the very same games against both."""
    games, twins = matches(rng, 60, 1.0), matches(rng, 200, players=("b", "c"), seed=2)
    assert_cover(ratings_of_a(pd.concat([games, games.replace({"b": "c"}), twins], ignore_index=True)), ELO)


def test_ratings_of_three_seats(rng):
    opening = np.arange(150 * SAMPLES)
    results = rng.choice(SEATS[:3], len(opening), p=[4 / 7, 2 / 7, 1 / 7])
    games = pd.DataFrame({"seed": 1, "opening": opening, "sample": opening // 150, "result": results})
    games = games.assign(first_player="a", second_player="b", third_player="c")
    assert_cover(ratings_of_a(games), 400 * np.log10(4))
