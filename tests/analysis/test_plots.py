from itertools import pairwise

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import venables as vn
from tests.analysis.tables import match
from venables import analysis


@pytest.fixture
def ax():
    figure, ax = plt.subplots()
    yield ax
    figure.draw_without_rendering()  # which would fail if a name were read as mathematics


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


def test_a_group_with_fewer_results_is_centered_on_its_label():
    games = pd.DataFrame(
        {"seats": [2, 2, 3, 3, 3], "result": ["first", "second", "first", "second", "third"]}
    )
    ax = analysis.plot_rates(vn.rates(games, by="seats").query("games > 0"))
    middles = sorted(bar.get_center()[0] for bar in ax.patches)
    assert (sum(middles[:2]) / 2, sum(middles[2:]) / 3) == pytest.approx(ax.get_xticks())


def dots_for(labels, ax):
    table = pd.DataFrame({"label": labels, "x": 1, "low": 0, "high": 2})
    return list(analysis.plot_intervals(table, "x", "label", ax=ax).lines[0].get_ydata())


def test_numbers_are_spaced_by_their_values(ax):
    pieces = [2, 16, 3, 4, 8]
    assert dots_for(pieces, ax) == pieces
    assert ax.get_ylim()[0] > 16 > 2 > ax.get_ylim()[1]

    games = pd.DataFrame({"pieces": pieces * 2, "result": ["first"] * 5 + ["draw"] * 5})
    bars = analysis.plot_rates(vn.rates(games, by="pieces"))
    middles = sorted(bar.get_center()[0] for bar in bars.patches)
    assert middles == pytest.approx([size + side for size in sorted(pieces) for side in (-0.2, 0.2)])
    assert [label.get_text() for label in bars.get_xticklabels()] == ["2", "3", "4", "8", "16"]


@pytest.mark.parametrize(
    ("labels", "places"),
    [
        ([10, 100, 10_000], [1, 2, 4]),
        ([0, 1, 100], [0, 1, 100]),
        ([True, False], [0, 1]),
        ([5, 5, 9], [0, 1, 2]),
        ([5, None, 9], [0, 1, 2]),
        (pd.Categorical([2, 3, 8]), [0, 1, 2]),
    ],
)
def test_magnitudes_get_a_log_scale_and_what_is_no_scale_is_evenly_spaced(ax, labels, places):
    assert dots_for(labels, ax) == places


def test_a_plot_of_differences_is_fit_to_print(tmp_path):
    names = ["a variant with a long name of many words", "another"]
    table = pd.DataFrame({"variant": names, "difference": -0.05, "low": -0.13, "high": 0.045, "level": "x"})
    ax = analysis.plot_intervals(table, "difference", "variant", hue="level")
    ax.figure.savefig(tmp_path / "plot.pdf")
    saved = (tmp_path / "plot.pdf").read_bytes()
    assert (b"/Type3" in saved, b"/FontFile2" in saved) == (False, True)
    ax.figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in ax.get_xticklabels()]
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))
