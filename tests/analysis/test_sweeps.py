"""Sweeps, their differences and their plots."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

import venables as vn
from venables import analysis, tirnoval

pytestmark = pytest.mark.slow
GRID = {"turn_limit": [None, 4], "min_pieces": [1, 4]}


@pytest.fixture(scope="module")
def games():
    return analysis.sweep(GRID, 200, players=["casual", "greedy"], seed=1)


@pytest.fixture(autouse=True)
def no_figures_left_open():
    yield
    plt.close("all")


def test_a_sweep_has_the_very_games_of_simulate(games):
    assert list(games.variant.unique()) == [
        "standard",
        "minimum team 4",
        "turn limit 4",
        "turn limit 4, minimum team 4",
    ]
    single = vn.simulate(200, players=("greedy", "greedy"), rules=vn.Rules(turn_limit=4), seed=1)
    part = games.query("variant == 'turn limit 4' and first_player == 'greedy'").drop(columns="variant")
    assert part.to_csv(index=False) == single.to_csv(index=False)
    assert vn.recreate(games.iloc[-1]).rules == vn.Rules(turn_limit=4, min_pieces=4)


def test_named_rules_pairs_an_executor_and_the_second_game():
    named = {"as it is": tirnoval.Rules(), "small": tirnoval.Rules(center=10)}
    with ThreadPoolExecutor(2) as pool:
        swept = analysis.sweep(named, 4, players=[("rush", "random")], seed=2, swap_sides=True, executor=pool)
    single = tirnoval.simulate(4, players=("rush", "random"), rules=named["small"], seed=2, swap_sides=True)
    assert swept[4:].drop(columns="variant").to_csv(index=False) == single.to_csv(index=False)
    assert list(analysis.sweep({"center": [15, 12]}, 1, seed=1).variant) == ["standard", "center 12"]


def test_impossible_mixes_are_left_out_and_named():
    with pytest.warns(UserWarning, match="pieces 3, minimum team 4: min_pieces is 4"):
        swept = analysis.sweep({"pieces": [3, 8], "min_pieces": [1, 4]}, 2, seed=1)
    assert list(swept.variant.unique()) == ["pieces 3", "standard", "minimum team 4"]


@pytest.mark.parametrize(
    ("variants", "options", "message"),
    [
        ({"turn_limt": [1]}, {}, "Did you mean 'turn_limit'"),
        ({"turn_limit": [1, 500]}, {}, "turn_limit must be"),
        (
            {"turn_limit": range(1, 100), "pieces": range(2, 17), "diagonals": [False, True]},
            {},
            "limit is 2,000",
        ),
        (GRID, {"players": ("casual", "greedy")}, "two ways"),
        (GRID, {"players": ["casul"]}, "casual"),
        (GRID, {"max_turns": 0}, "max_turns"),
        ({"a": vn.Rules(), "b": {"pieces": 3}}, {}, "The variant 'b'"),
    ],
)
def test_what_is_wrong_is_an_error(variants, options, message):
    with pytest.raises(vn.VenablesError, match=message):
        analysis.sweep(variants, 2, **options)


def test_a_sweep_that_stops_keeps_its_games_with_their_variant():
    def tires(game, rng):
        assert game.rules.pieces == 2
        return rng.choice(game.legal_moves())

    with pytest.raises(vn.PlayerError):
        analysis.sweep({"pieces": [2, 3]}, 2, players=[(tires, "greedy")], seed=1, max_moves=50)
    assert set(vn.partial_results().variant) == {"pieces 2"}


def test_each_group_is_compared_with_the_same_players_and_corrected_by_holm(games):
    baseline = games[games.variant == "standard"]
    table = analysis.paired_difference(games, baseline, column="moves", by=["variant", "first_player"])
    assert table.p_adjusted.isna().tolist() == [True] * 2 + [False] * 6
    moves = games.pivot(index="opening", columns=["variant", "first_player"], values="moves")
    for row in table[2:].itertuples():
        plain = stats.ttest_rel(moves[row.variant, row.first_player], moves["standard", row.first_player])
        assert (row.low, row.high, row.p_value) == pytest.approx((*plain.confidence_interval(), plain.pvalue))
    assert list(table.p_adjusted[2:]) == pytest.approx(multipletests(table.p_value[2:], method="holm")[1])
    with pytest.raises(vn.VenablesError, match="no games of its players"):
        analysis.paired_difference(
            games, baseline[baseline.first_player == "casual"], by=["variant", "first_player"]
        )


@pytest.mark.parametrize("confidence", [0.5, 0.8, 0.95])
def test_a_p_value_agrees_with_its_interval(games, confidence):
    batches = games.assign(batch=games.opening // 10).query("variant != 'standard' and batch < 8")
    baseline, by = games[games.variant == "standard"], ["variant", "first_player", "batch"]
    table = analysis.paired_difference(batches, baseline, by=by, confidence=confidence)
    assert list(table.p_value < 1 - confidence) == list((table.low > 0) | (table.high < 0))


def test_the_games_for_a_difference_find_it_as_often_as_planned():
    count, rng = analysis.games_needed(0.05, rate=0.2, power=0.8), np.random.default_rng(1)
    one, other = rng.binomial(count, [[0.2], [0.25]], (2, 20_000)) / count
    spread = np.sqrt((one * (1 - one) + other * (1 - other)) / count)
    assert np.mean(abs(one - other) > 1.96 * spread) == pytest.approx(0.8, abs=0.015)


def test_hue_gives_each_level_a_series_beside_one_label(games):
    table = analysis.first_side_score(games, by=["variant", "first_player"])
    ax = analysis.plot_intervals(table, "score", "variant", hue="first_player")
    assert [text.get_text() for text in ax.get_legend().texts] == ["casual", "greedy"]
    assert [text.get_text() for text in ax.get_yticklabels()] == list(games.variant.unique())
    assert list(ax.containers[1].lines[0].get_xdata()) == list(table.score[1::2])


def test_a_heat_map_takes_any_two_factors(games):
    table = analysis.means(games, "turns", by=["turn_limit", "min_pieces"])
    ax = analysis.plot_heatmap(table)
    assert [text.get_text() for text in ax.get_yticklabels()] == ["none", "4"]
    assert ax.images[0].get_array().ravel().tolist() == list(table["mean"])
    with pytest.raises(vn.VenablesError, match="needs two factors"):
        analysis.plot_heatmap(analysis.means(games, "turns", by=["turn_limit", "min_pieces", "first_player"]))


def test_labels_of_several_columns_name_them_and_do_not_overprint(games):
    ax = analysis.plot_rates(vn.rates(games, by=["turn_limit", "min_pieces", "fair_deal", "first_player"]))
    ax.figure.draw_without_rendering()
    labels = ax.get_xticklabels()
    assert "turn limit: none, min pieces: 1, fair deal: no, casual" in [it.get_text() for it in labels]
    boxes = [label.get_window_extent() for label in labels]
    assert not any(one.overlaps(other) for one, other in pairwise(boxes))
