"""Plots of the analysis tables. Each draws into `ax`, or a new figure, and returns the axes."""

from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import CenteredNorm, Normalize
from pandas.api.types import is_any_real_numeric_dtype

from venables.analysis.clusters import Array
from venables.analysis.frames import RATE_COLUMNS, By, group_keys, numbers_in, require
from venables.analysis.proportions import running_rates
from venables.common.checks import instance
from venables.common.drawing.figure import PrintableFigure
from venables.common.words import listed
from venables.errors import VenablesError

# Okabe and Ito's colors, which color-blind readers can tell apart.
_COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555")
# So many labels fit along an axis.
_MOST_TICKS = 25
_INCHES_A_LETTER = 0.075
# With the colors, so that a plot can be read in gray too.
_MARKERS = "osD^vPX"
# What the analysis functions measure. Any other column of their tables is a factor.
_VALUES = ("score", "difference", "rate", "mean", "value")
_COUNTS = ("games", "total", "rows", "openings", "unfinished", "low", "high", "p_value", "p_adjusted")


def plot_rates(rates: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Bars with intervals. Results that never occur are left out. Numbers are spaced by their values.

    Args:
        rates: A table from `rates` or `player_rates`.
        ax: The axes to draw into. By default, those of a new figure.

    Example:
        >>> ax = analysis.plot_rates(vn.rates(vn.simulate(100, seed=1)))
    """
    require(rates, RATE_COLUMNS)
    is_own_figure, ax = ax is None, _axes(rates, ax)
    keys = [column for column in rates.columns if column not in RATE_COLUMNS]
    occurring = rates.loc[rates["games"] > 0, "result"]
    shown = rates[rates["result"].isin(occurring)].reset_index(drop=True)
    group, labels = pd.factorize(_labels(shown, keys), use_na_sentinel=False)
    places = _place(pd.Series(labels), ax.xaxis)
    _make_room_below(ax, is_own_figure)
    width = 0.8 * _least_gap(places) / shown["result"].nunique()
    shown["_x"] = places[group] + width * _bar_offsets(group, shown["result"])
    for index, (result, part) in enumerate(shown.groupby("result", observed=True, sort=False)):
        ax.bar(
            part["_x"],
            part["rate"],
            width,
            yerr=_whiskers(part, "rate"),
            capsize=2,
            color=_color(index),
            label=_plain(result),
        )
    ax.set(xlabel=_axis_title(keys), ylabel="Share of games")
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.legend(title="Result", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def _labels(table: pd.DataFrame, columns: list[str]) -> "pd.Series[Any]":
    """A name for each row. Among several columns, a number or a switch says which column it is from."""
    if len(columns) == 1:
        return table[columns[0]]

    def in_words(column: str, value: object) -> str:
        return value if isinstance(value, str) else f"{column.replace('_', ' ')}: {_word(value)}"

    rows = table[columns].astype(object).to_numpy()
    return pd.Series([", ".join(map(in_words, columns, row)) or "all games" for row in rows], table.index)


def _word(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value) is True:
        return "none"
    return (
        f"{value:g}" if isinstance(value, float) and value.is_integer() and abs(value) < 1e6 else str(value)
    )


def _axis_title(columns: list[str]) -> str:
    return _title(columns[0]) if len(columns) == 1 else ""


def _make_room_below(ax: Axes, is_own_figure: bool) -> None:
    """Labels that would run into each other stand upright, and a figure of our own grows to hold them."""
    texts = [label.get_text() for label in ax.get_xticklabels()]
    longest, figure = _INCHES_A_LETTER * max(map(len, texts), default=0), ax.figure.figure
    if longest * len(texts) > 0.85 * figure.get_figwidth() * ax.get_position().width:
        ax.tick_params(axis="x", labelrotation=90)
        if is_own_figure:
            figure.set_size_inches(
                max(figure.get_figwidth(), 2 + 0.22 * len(texts)), figure.get_figheight() + longest
            )


def _bar_offsets(group: Array, results: "pd.Series[str]") -> "pd.Series[float]":
    """In widths of a bar: side by side, and centered even if the group lacks some results."""
    order = pd.Series(pd.factorize(results)[0]).groupby(group)
    return order.rank() - (order.transform("size") + 1) / 2


def _place(labels: "pd.Series[Any]", axis: Axis) -> Array:
    """Where each label stands on the axis, which gets its ticks. Numbers stand at their values."""
    places = np.arange(len(labels), dtype=float)
    if is_any_real_numeric_dtype(labels) and labels.is_unique and np.isfinite(labels.astype(float)).all():
        places = labels.to_numpy(float)
        if _is_crowded(places):
            if places.min() <= 0 or _is_crowded(np.log10(places)):
                return places  # with matplotlib's own ticks
            places = np.log10(places)  # such as budgets of 200, 2,000 and 20,000
    axis.set_ticks(places, [_plain(_word(label)) for label in labels])
    return places


def _least_gap(places: Array) -> float:
    return float(np.diff(np.sort(places)).min()) if len(places) > 1 else 1.0


def _is_crowded(places: Array) -> bool:
    return bool(np.ptp(places) > _MOST_TICKS * _least_gap(places))


def plot_intervals(
    table: pd.DataFrame, value: str, label: By, *, hue: str | None = None, ax: Axes | None = None
) -> Axes:
    """A dot for each row, with a line from its `low` to its `high`.

    Args:
        table: Any table with the columns `low` and `high`.
        value: The column that places the dots.
        label: The column that names the rows, or a list of columns. If one column holds a different number
            for each row, they are spaced by it.
        hue: A column whose values each get a color and a marker. Rows with one label then stand together.
        ax: The axes to draw into. By default, those of a new figure.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> ax = analysis.plot_intervals(analysis.compare(games), "score", "player")
    """
    columns = group_keys(label)
    require(table, [value, *columns, *group_keys(hue), "low", "high"])
    labels, values = _labels(table, columns), numbers_in(table, value)
    row, series, hues = np.arange(len(table)), np.zeros(len(table), int), pd.Index([None])
    if hue is not None:
        row, names = pd.factorize(labels, use_na_sentinel=False)
        labels, (series, hues) = pd.Series(names), pd.factorize(table[hue], use_na_sentinel=False)
    ax = _axes(table, ax, height=1.1 + len(labels) * (0.2 + 0.1 * len(hues)))
    places = _place(labels, ax.yaxis)
    for index, name in enumerate(hues):
        own, aside = series == index, 0.7 * _least_gap(places) * (index - (len(hues) - 1) / 2) / len(hues)
        ax.errorbar(
            values[own],
            places[row[own]] + aside,
            xerr=_whiskers(table[own], value),
            fmt=_MARKERS[index % len(_MARKERS)],
            color=_color(index),
            capsize=3 if hue is None else 0,
            label=_plain(_word(name)) if hue else None,
        )
    if hue is not None:
        ax.legend(title=_title(hue), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    margin = np.ptp(places) / (2 * len(places) - 2) if len(places) > 1 else 0.5
    ax.set(
        xlabel=_title(value), ylabel=_axis_title(columns), ylim=(places.max() + margin, places.min() - margin)
    )
    ax.grid(axis="x", alpha=0.3)
    ax.locator_params(axis="x", nbins=5)  # more signed decimals would run into each other
    return ax


def plot_heatmap(
    scores: pd.DataFrame,
    *,
    value: str | None = None,
    rows: str | None = None,
    columns: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A value with its interval for each pair of two factors. From `compare`, the best player is on top.

    Args:
        scores: A table from `compare`, or any that was grouped by two columns.
        value: The column to show. By default, the table's score, difference, rate or mean.
        rows: The factor down the side. By default, the first of the two.
        columns: The factor along the bottom. By default, the other.
        ax: The axes to draw into. By default, those of a new figure.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> ax = analysis.plot_heatmap(analysis.compare(games))
    """
    require(scores, ["low", "high", *filter(None, (rows, columns))])
    value = value or next((name for name in _VALUES if name in scores), "score")
    values, (rows, columns) = numbers_in(scores, value), _factors(scores, value, rows, columns)
    if scores.duplicated([rows, columns]).any():
        raise VenablesError(
            f"A heat map needs one row for each {rows} and {columns}. Plot one group at a time."
        )
    (y, down), (x, along) = (pd.factorize(scores[name], use_na_sentinel=False) for name in (rows, columns))
    is_match = (rows, columns, value) == ("player", "opponent", "score")
    if is_match:
        down = along = pd.Index(list(dict.fromkeys([*_best_first(scores), *scores["opponent"]])))
        y, x = down.get_indexer(pd.Index(scores[rows])), along.get_indexer(pd.Index(scores[columns]))
    is_own_figure, ax = ax is None, _axes(scores, ax, height=max(3.4, 1 + 0.45 * len(down)))
    grid = np.full((len(down), len(along)), np.nan)
    grid[y, x] = values
    middle = {"score": 0.5, "difference": 0.0}.get(value)
    shades = Normalize() if middle is None else CenteredNorm(middle, 0.5 if is_match else None)
    image = ax.imshow(grid, cmap="Blues" if middle is None else "RdBu", norm=shades, aspect="auto")
    is_share, colors = value in ("score", "rate"), image.to_rgba(grid)
    for row, column, shown, low, high in zip(
        y.tolist(), x.tolist(), values, scores["low"], scores["high"], strict=True
    ):
        is_dark = colors[row, column, :3].sum() < 1.55
        write = partial(ax.text, ha="center", va="center", color="white" if is_dark else "black")
        write(column, row - 0.1, f"{shown:.1%}" if is_share else _rounded(shown), weight="bold", size=9)
        span = f"{100 * low:.1f}–{100 * high:.1f}" if is_share else f"{_rounded(low)} to {_rounded(high)}"
        write(column, row + 0.18, span, size=7)
    for axis, names in ((ax.xaxis, along), (ax.yaxis, down)):
        axis.set_ticks(range(len(names)), [_plain(_word(name)) for name in names])
    _make_room_below(ax, is_own_figure)
    ax.set(
        xlabel=_title(columns), ylabel=_title(rows), title="The player's score" if is_match else _title(value)
    )
    return ax


def _factors(table: pd.DataFrame, value: str, rows: str | None, columns: str | None) -> tuple[str, str]:
    if rows is None and columns is None and {"player", "opponent"} <= set(table.columns):
        return "player", "opponent"
    others = [name for name in table.columns if name not in (value, rows, columns, *_VALUES, *_COUNTS)]
    wanted = [rows, columns].count(None)
    if len(others) > wanted:
        others = [name for name in others if table[name].nunique(dropna=False) > 1]
    if wanted and len(others) != wanted:
        raise VenablesError(
            f"A heat map needs two factors, and this table has {listed(others) if others else 'no other'}. "
            "Group by two columns, or name them with rows= and columns=."
        )
    return rows or others[0], columns or others[-1]


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3f}" if abs(number) < 1 else f"{number:.1f}"


def _best_first(scores: pd.DataFrame) -> list[str]:
    """By the score over all of a player's games, and then by name."""
    games = scores.get("games", 1)
    totals = scores.assign(games=games, score=scores["score"] * games).groupby("player", observed=True)
    overall = totals["score"].sum() / totals["games"].sum()
    return list(overall.round(12).sort_values(ascending=False, kind="stable").index)


def plot_convergence(games: pd.DataFrame, *, confidence: float = 0.95, ax: Axes | None = None) -> Axes:
    """Each result's rate, with its interval, as the games add up.

    Args:
        games: A table from `simulate`.
        confidence: The share of such intervals that hold the truth.
        ax: The axes to draw into. By default, those of a new figure.

    Example:
        >>> ax = analysis.plot_convergence(vn.simulate(1000, seed=1))
    """
    table = running_rates(games, confidence)
    ax = _axes(table, ax)
    for index, (result, part) in enumerate(table.groupby("result", observed=True, sort=False)):
        if part["games"].any():
            ax.plot(part["total"], part["rate"], color=_color(index), label=_plain(result))
            ax.fill_between(
                part["total"], part["low"], part["high"], color=_color(index), alpha=0.18, linewidth=0
            )
    ax.set(xscale="log", xlabel="Games played", ylabel="Share of games", ylim=(0, 1))
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.legend(title="Result", frameon=False)
    return ax


def _axes(table: pd.DataFrame, ax: Axes | None, height: float = 3.4) -> Axes:
    if table.empty:
        raise VenablesError("There is nothing to plot: the table has no rows.")
    if ax is None:
        _, ax = plt.subplots(figsize=(7, height), layout="constrained", FigureClass=PrintableFigure)
    return instance("ax", ax, Axes)


def _whiskers(table: pd.DataFrame, value: str) -> list["pd.Series[float]"]:
    return [(table[value] - table["low"]).clip(lower=0), (table["high"] - table[value]).clip(lower=0)]


def _color(index: int) -> str:
    return _COLORS[index % len(_COLORS)]


def _plain(text: object) -> str:
    """matplotlib would read what lies between dollar signs as mathematics."""
    return str(text).replace("$", r"\$")


def _title(column: str) -> str:
    return _plain(column).replace("_", " ").capitalize()
