"""What may and may not move an estimate: confidence, strangers, repeats and a user's own columns."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from statsmodels.stats.proportion import proportion_confint

import venables as vn
from tests.analysis.tables import match, random_round_robin, sample
from tests.support import wanderer
from venables import analysis, tirnoval
from venables.analysis.proportions import RateCounter, running_rates


def interval(table):
    return tuple(table[["low", "high"]].iloc[0])


def wilson(hits, total):
    return pytest.approx(proportion_confint(hits, total, method="wilson"))


@pytest.fixture(scope="module")
def league():
    """Made-up results, with all the columns of `simulate`."""
    games = random_round_robin(1, "abc", openings=10)
    return sample("results").iloc[[0] * len(games)].reset_index(drop=True).assign(**games)


@pytest.mark.parametrize("function", [analysis.compare, analysis.first_side_score, analysis.ratings])
def test_confidence_changes_intervals_only(league, function):
    narrow, wide = (function(league, confidence=level) for level in (0.8, 0.999))
    assert_frame_equal(narrow.drop(columns=["low", "high"]), wide.drop(columns=["low", "high"]))
    assert (wide.high - wide.low > narrow.high - narrow.low).all()


def test_an_interval_reaches_an_even_score_exactly_at_its_p_value():
    games = match("1212111212d2121d2212")
    p_value = analysis.compare(games).p_value[0]
    assert analysis.compare(games, confidence=1 - p_value).low[0] == pytest.approx(0.5)


def test_strangers_who_play_the_anchor_change_no_rating():
    ace = match("12" * 10, ("ace", "base"))
    strangers = [match("1122" * 5, (f"pupil {n}", "base"), seed=n + 2) for n in range(18)]
    alone, in_class = (
        analysis.ratings(pd.concat(tables), anchor="base") for tables in ([ace], [ace, *strangers])
    )
    assert_frame_equal(in_class.head(1), alone.head(1), rtol=1e-4)


@pytest.mark.slow
def test_independent_games_have_wilsons_interval():
    for games in (vn.simulate(200, seed=1), tirnoval.simulate(40, seed=1)):
        assert interval(vn.rates(games)) == wilson((games.result == "first").sum(), len(games))


@pytest.mark.slow
def test_rotating_equal_players_adds_no_evidence():
    results = np.random.default_rng(1).choice(["first", "second", "third"], 100).repeat(3)
    rotated = pd.DataFrame({"seed": 1, "opening": np.arange(300) // 3, "result": results})
    expected = wilson((rotated.result == "first").sum() // 3, 100)
    assert interval(vn.rates(rotated)) == expected
    assert interval(running_rates(rotated).query("total == 300")) == expected


ALIKE = {
    "a forced win": lambda: vn.simulate(
        100, players=("greedy", "planner"), start=vn.scenario("win").start, seed=1
    ),
    "no die": lambda: tirnoval.simulate(
        100,
        players=[tirnoval.player(lambda game, rng: game.decision.options[-1], name=name) for name in "ab"],
        rules=tirnoval.Rules(diceless=True),
        max_rounds=1,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ALIKE)
def test_games_of_different_openings_are_independent_though_they_come_out_alike(name):
    games = ALIKE[name]()
    assert interval(vn.rates(games).query("games == 100")) == wilson(100, 100)
    assert analysis.paired_difference(games, games).openings[0] == 100


@pytest.mark.slow
def test_a_hundred_copies_of_a_row_are_one():
    games = pd.concat([vn.simulate(1, players=("greedy", "random"), seed=1)] * 100)
    for function in (vn.rates, analysis.player_rates, analysis.compare, analysis.quality):
        assert interval(function(games)) == pytest.approx(interval(function(games.head(1))))
    # The rating counts them all, and its interval reaches as far down as that of one game.
    assert analysis.ratings(games).low[0] == pytest.approx(analysis.ratings(games.head(1)).low[0])
    assert np.isnan(analysis.means(games, "turns").low[0])


@pytest.mark.slow
def test_different_games_from_one_start_are_independent():
    games = vn.simulate(50, start=vn.Game.new(seed=1), seed=1)
    assert interval(vn.rates(games)) == wilson((games.result == "first").sum(), 50)


@pytest.mark.slow
def test_the_turns_of_a_game_are_not_independent():
    turns = vn.turns(vn.simulate(10, players=("greedy", "greedy"), seed=1)).assign(x=lambda t: t.game)
    low, high = interval(analysis.means(turns, "x"))
    assert high - low > 3  # ten values from 0 to 9, however many turns repeat them
    assert interval(analysis.means(turns.drop(columns="opening"), "x")) == (low, high)


@pytest.mark.slow
@pytest.mark.parametrize("table_of", [vn.turns, vn.moves, vn.positions])
def test_a_copied_game_makes_no_interval_of_its_turns_narrower(table_of):
    def first_capture(game, rng):
        return vn.best_turns(game, nodes=200)[0].moves

    starts = [vn.Game.new(seed=seed).position for seed in range(3)]
    games = vn.simulate(6, players=(first_capture,) * 2, start=starts, seed=1, max_turns=30)
    once, often = table_of(games), table_of(pd.concat([games] * 5))
    assert often.game_digest.nunique() == 3
    assert interval(analysis.means(often, "turn")) == pytest.approx(interval(analysis.means(once, "turn")))


@pytest.mark.parametrize("rules", [tirnoval.Rules(), tirnoval.Rules(diceless=True)])
@pytest.mark.slow
def test_counting_in_batches_gives_the_same_rates(rules):
    games = tirnoval.simulate(18, players=("rush", "rush", "builder"), swap_sides=True, seed=1, rules=rules)
    counter = RateCounter(["first_player"])
    for first in range(0, 28, 7):
        counter.add(games[first : first + 7])
    assert_frame_equal(counter.table(), vn.rates(games, by="first_player"))


@pytest.mark.parametrize(
    "function", [vn.rates, analysis.player_rates, analysis.compare, analysis.ratings, analysis.quality]
)
@pytest.mark.slow
def test_a_users_own_columns_change_nothing(league, function):
    own = dict.fromkeys(["players", "rounds", "score", "player", "opponent", "third_player", "diceless"], 3)
    plain = league.astype({"result": str})
    assert_frame_equal(function(plain.assign(**own)), function(plain))


def test_a_users_column_named_score_can_be_grouped_by(league):
    assert set(analysis.player_rates(league.assign(score="x"), by="score").score) == {"x"}


def test_a_guarded_name_is_found_as_it_was_given():
    games = match("12", (vn.player(wanderer, name="-v2").name, "greedy"))
    assert analysis.ratings(games, anchor="-v2").set_index("player").rating["'-v2"] == 0


@pytest.mark.parametrize("kind", [bool, int, "boolean"])
@pytest.mark.parametrize("hits", [0, 1, 300])
def test_the_mean_of_a_yes_or_no_column_is_a_rate(kind, hits):
    table = pd.DataFrame({"seed": 1, "opening": range(300), "x": np.arange(300) < hits}).astype({"x": kind})
    assert interval(analysis.means(table, "x")) == wilson(hits, 300)


def test_runs_that_never_differed_may_still_differ():
    games = match("12" * 50)
    _, unseen = proportion_confint(0, 50, method="wilson")
    assert interval(analysis.paired_difference(games, games)) == pytest.approx((-unseen, unseen))
