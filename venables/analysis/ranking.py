"""Ratings, by maximum likelihood in Luce's choice model. With two seats that is the Bradley-Terry model.

The ratings depend on the points alone. Which games shared an opening matters to the intervals only.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import optimize, sparse

from venables.analysis.clusters import CLUSTER, Array
from venables.analysis.frames import alpha_of, points_by_seat
from venables.analysis.intervals import estimate, t_quantile
from venables.analysis.pooling import warn_of_mixed_rules
from venables.common import checks
from venables.errors import VenablesError

_ELO = 400 / np.log(10)
_COLUMNS = ["player", "games", "rating", "low", "high"]
# Strengths that are closer than this, in log odds, differ only by the rounding of the fit.
_TIE = 1e-8


def ratings(games: pd.DataFrame, *, anchor: str | None = None, confidence: float = 0.95) -> pd.DataFrame:
    """Bradley-Terry ratings on the Elo scale, best first: 400 points are odds of ten to one.

    Every game counts once. In a balanced round robin the ratings therefore follow the scores, and players
    with equal scores get exactly the same rating. With three or more seats, each player is taken to win in
    proportion to its strength.

    Each player is given one imaginary draw, shared among its opponents, which keeps ratings finite at a
    score of 100%. The intervals assume that one number describes each player.

    Args:
        games: A table from `tournament`, or joined tables from `simulate`.
        anchor: The name of the player to rate 0. Without one, the average is 0.
        confidence: The share of such intervals that hold the truth.

    Example:
        >>> games = vn.simulate(100, players=("planner", "greedy"), seed=1, swap_sides=True)
        >>> analysis.ratings(games, anchor="greedy").player.tolist()
        ['planner', 'greedy']
    """
    alpha, seats = alpha_of(confidence), points_by_seat(games)
    if seats.empty:
        return pd.DataFrame(columns=_COLUMNS)
    warn_of_mixed_rules(seats, [])
    names = sorted(seats["_player"].unique())
    entries = _entries(seats, names)
    line_ups = _LineUps.of(entries)
    zero = _zero_point(anchor, names)

    strengths = _with_exact_ties(line_ups.fit())
    rating = _ELO * (strengths - zero @ strengths)
    low, high = _intervals(rating, entries, line_ups, zero, alpha)
    values = (names, np.bincount(entries["player"]), rating, low, high)
    table = pd.DataFrame(dict(zip(_COLUMNS, values, strict=True)))
    return table.sort_values("rating", ascending=False, kind="stable", ignore_index=True)


def _entries(seats: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """A row for each game and `player` in it, with the `seats` that it had and the `points` that it made.

    Players are numbered, and so is each `line_up`, and each `member`: one player in one line-up.
    """
    seats = seats.assign(player=pd.Index(names).get_indexer(pd.Index(seats["_player"])))
    seats = seats.sort_values(["_row", "player"])
    seats["position"] = seats.groupby("_row").cumcount()
    players = seats.pivot(index="_row", columns="position", values="player")
    seats["line_up"] = seats["_row"].map(players.groupby(list(players), dropna=False).ngroup())
    of_the_game = {name: (name, "first") for name in ("line_up", CLUSTER)}
    entries = seats.groupby(["_row", "player"], as_index=False).agg(
        seats=("_score", "size"), points=("_score", "sum"), **of_the_game
    )
    return entries.assign(member=entries.groupby(["line_up", "player"]).ngroup())


@dataclass(frozen=True)
class _LineUps:
    """The totals that the model is fitted to. Each array has an item for each member of each line-up.

    `imaginary` is the member's points from the imaginary draws.
    """

    line_up: Array
    player: Array
    seats: Array
    points: Array
    imaginary: Array

    @classmethod
    def of(cls, entries: pd.DataFrame) -> "_LineUps":
        members = entries.groupby("member").agg(
            {"line_up": "first", "player": "first", "seats": "first", "points": "sum"}
        )
        line_up, player, seats, points = (members[name].to_numpy() for name in members)
        met = sparse.coo_array((seats, (line_up, player)))
        groups, _ = sparse.csgraph.connected_components(met.T @ met)
        if groups > 1:
            raise VenablesError(
                "These players fall into groups that never met, so they cannot share one scale."
            )
        # The share of whichever has the fewest line-ups, so that a busy player does not thin out another's.
        fewest = pd.Series(np.bincount(player)[player]).groupby(line_up).transform("min").to_numpy()
        return cls(line_up, player, seats, points, seats / np.bincount(line_up, seats)[line_up] / fewest)

    def total(self, values: Array) -> Array:
        """For each member, the sum over its line-up."""
        return np.bincount(self.line_up, values)[self.line_up]

    def mean(self, values: Array) -> Array:
        """For each member, the mean over its line-up."""
        return self.total(values) / np.bincount(self.line_up)[self.line_up]

    @property
    def games(self) -> Array:
        return self.total(self.points + self.imaginary)

    def chances(self, strengths: Array) -> Array:
        own = strengths[self.player]
        weights = self.seats * np.exp(own - self.mean(own))
        return np.asarray(weights / self.total(weights))

    def points_covariance(self, strengths: Array, inflation: Array | float = 1) -> Array:
        """Of the players' total points. Without `inflation`, it is also the Fisher information."""
        chances, games = self.chances(strengths), self.games * inflation
        table = sparse.coo_array((chances * np.sqrt(games), (self.line_up, self.player)))
        return np.diag(np.bincount(self.player, games * chances)) - _gram(table)

    def fit(self) -> Array:
        """The strengths in log odds. Only their differences matter, so a penalty holds their sum at 0."""
        points = self.points + self.imaginary

        def loss(strengths: Array) -> float:
            return float(strengths.sum() ** 2 / 2 - points @ np.log(self.chances(strengths)))

        def gradient(strengths: Array) -> Array:
            return float(strengths.sum()) + np.bincount(
                self.player, self.games * self.chances(strengths) - points
            )

        def hessian(strengths: Array) -> Array:
            return 1 + self.points_covariance(strengths)

        start = np.zeros(self.player.max() + 1)
        near = optimize.minimize(loss, start, method="trust-exact", jac=gradient, hess=hessian).x
        # The loss is too flat there to show the last digits, on which ties depend. The gradient shows them.
        return optimize.root(gradient, near, jac=hessian, tol=1e-12).x


def _gram(table: sparse.coo_array) -> Array:
    return np.asarray((table.T @ table).toarray())


def _with_exact_ties(strengths: Array) -> Array:
    ordered = np.sort(strengths)
    distinct: Array = ordered[np.diff(ordered, prepend=-np.inf) > _TIE]
    return distinct[np.searchsorted(distinct, strengths, side="right") - 1]


def _intervals(
    rating: Array, entries: pd.DataFrame, line_ups: _LineUps, zero: Array, alpha: float
) -> tuple[Array, Array]:
    """t intervals from a cluster-robust (sandwich) variance, with the opening as the cluster."""
    member = entries["member"].to_numpy()
    scores = estimate(entries["points"], entries, member)
    # Kish's design effect: how many of a line-up's games are worth one independent game.
    design_effect = line_ups.mean(np.bincount(member) / scores.effective_size)

    # A perfect score proves little if its games are all alike. So the intervals also reach around a cautious
    # fit, in which an imaginary draw weighs as much as an independent game.
    cautious = replace(line_ups, imaginary=line_ups.imaginary * np.maximum(design_effect, 1))
    strengths, to_elo = cautious.fit(), _ELO * (np.eye(len(zero)) - zero)
    per_point = to_elo @ np.linalg.inv(1 + cautious.points_covariance(strengths))

    def variance(covariance: Array) -> Array:
        return np.asarray((per_point @ covariance * per_point).sum(axis=1).clip(min=0))

    within = variance(cautious.points_covariance(strengths, design_effect))
    between = variance(_between_line_ups(entries, entries["points"].to_numpy() - scores.mean[member]))
    degrees_of_freedom = np.bincount(line_ups.player, scores.degrees_of_freedom)
    margin = t_quantile(alpha, degrees_of_freedom) * np.sqrt(within + between)
    ends = rating, to_elo @ strengths
    return np.minimum(*ends) - margin, np.maximum(*ends) + margin


def _between_line_ups(entries: pd.DataFrame, residuals: Array) -> Array:
    """What the players' points gain in covariance because different line-ups share openings."""

    def within(keys: list[str]) -> Array:
        sums = sparse.coo_array((residuals, (entries.groupby(keys).ngroup(), entries["player"])))
        return _gram(sums)

    return within([CLUSTER]) - within([CLUSTER, "line_up"])


def _zero_point(anchor: object, names: list[str]) -> Array:
    """Each player's weight in the average that is rated 0."""
    if anchor is None:
        return np.full(len(names), 1 / len(names))
    # The anchor may be given with or without the apostrophe that keeps a name from being a formula.
    spellings = {name.removeprefix("'"): name for name in names} | {name: name for name in names}
    if not (isinstance(anchor, str) and anchor in spellings):
        anchor = checks.choice("anchor", anchor, spellings)
    return np.array([name == spellings[anchor] for name in names], float)
