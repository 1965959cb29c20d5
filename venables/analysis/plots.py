"""Plots of the analysis tables. Each draws into `ax`, or a new figure, and returns the axes."""

from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from pandas.api.types import is_any_real_numeric_dtype

from venables.analysis.clusters import Array
from venables.analysis.frames import RATE_COLUMNS, numbers_in, require
from venables.analysis.proportions import running_rates
from venables.common.checks import instance
from venables.errors import VenablesError

# Okabe and Ito's colors, which color-blind readers can tell apart.
_COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555")
# So many labels fit along an axis.
_MOST_TICKS = 25


def plot_rates(rates: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Bars with intervals. Results that never occur are left out. Numbers are spaced by their values.

    Args:
        rates: A table from `rates` or `player_rates`.
        ax: The axes to draw into. By default, those of a new figure.

    Example:
        >>> ax = analysis.plot_rates(vn.rates(vn.simulate(100, seed=1)))
    """
    require(rates, RATE_COLUMNS)
    ax = _axes(rates, ax)
    keys = [column for column in rates.columns if column not in RATE_COLUMNS]
    occurring = rates.loc[rates["games"] > 0, "result"]
    shown = rates[rates["result"].isin(occurring)].reset_index(drop=True)
    names = pd.Series([", ".join(map(str, row)) or "all games" for row in shown[keys].to_numpy()])
    group, labels = pd.factorize(shown[keys[0]] if len(keys) == 1 else names, use_na_sentinel=False)
    places = _place(pd.Series(labels), ax.xaxis)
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
    ax.set(xlabel=", ".join(map(_title, keys)), ylabel="Share of games")
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.legend(title="Result", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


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
    axis.set_ticks(places, list(map(_plain, labels)))
    return places


def _least_gap(places: Array) -> float:
    return float(np.diff(np.sort(places)).min()) if len(places) > 1 else 1.0


def _is_crowded(places: Array) -> bool:
    return bool(np.ptp(places) > _MOST_TICKS * _least_gap(places))


def plot_intervals(table: pd.DataFrame, value: str, label: str, *, ax: Axes | None = None) -> Axes:
    """A dot for each row, with a line from its `low` to its `high`.

    Args:
        table: Any table with the columns `low` and `high`.
        value: The column that places the dots.
        label: The column that names the rows. If it holds a different number for each, they are spaced by it.
        ax: The axes to draw into. By default, those of a new figure.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> ax = analysis.plot_intervals(analysis.compare(games), "score", "player")
    """
    require(table, [value, label, "low", "high"])
    ax = _axes(table, ax, height=1.1 + 0.3 * len(table))
    places = _place(table[label], ax.yaxis)
    ax.errorbar(
        numbers_in(table, value), places, xerr=_whiskers(table, value), fmt="o", capsize=3, color=_color(0)
    )
    margin = np.ptp(places) / (2 * len(places) - 2) if len(places) > 1 else 0.5
    ax.set(xlabel=_title(value), ylabel=_title(label), ylim=(places.max() + margin, places.min() - margin))
    ax.grid(axis="x", alpha=0.3)
    return ax


def plot_heatmap(scores: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Who beats whom: each score with its interval, the best player on top.

    Args:
        scores: A table from `compare`.
        ax: The axes to draw into. By default, those of a new figure.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> ax = analysis.plot_heatmap(analysis.compare(games))
    """
    require(scores, ["player", "opponent", "score", "low", "high"])
    if scores.duplicated(["player", "opponent"]).any():
        raise VenablesError(
            "A heat map needs one row for each player and opponent. Plot one group at a time."
        )
    ax = _axes(scores, ax)
    names = list(dict.fromkeys([*_best_first(scores), *scores["opponent"]]))
    grid = np.full((len(names), len(names)), np.nan)
    for row in scores.to_dict("records"):
        y, x, score = names.index(row["player"]), names.index(row["opponent"]), row["score"]
        grid[y, x] = score
        color = "white" if abs(score - 0.5) > 0.3 else "black"
        write = partial(ax.text, ha="center", va="center", color=color)
        write(x, y - 0.1, f"{score:.1%}", weight="bold", size=9)
        write(x, y + 0.18, f"{100 * row['low']:.1f}–{100 * row['high']:.1f}", size=7)
    ax.imshow(grid, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    ax.set_xticks(range(len(names)), map(_plain, names))
    ax.set_yticks(range(len(names)), map(_plain, names))
    ax.set(xlabel="Opponent", ylabel="Player", title="The player's score")
    return ax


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
        _, ax = plt.subplots(figsize=(7, height), layout="constrained")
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
