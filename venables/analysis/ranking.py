"""Round robins, and ratings fitted to their games."""

import warnings
import zlib
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import stats

from venables.analysis.frames import alpha_of, by_player, groups
from venables.analysis.intervals import estimate
from venables.common import checks
from venables.common.runs import seeds
from venables.errors import VenablesError

if TYPE_CHECKING:
    from venables.classic.players.lookup import PlayerLike

_ELO = 400 / np.log(10)
_COLUMNS = ["player", "games", "rating", "low", "high"]


def tournament(
    players: Sequence["PlayerLike"], count: int, *, seed: int | None = None, **options: Any
) -> pd.DataFrame:
    """`count` games, with sides swapped, between every two players. The options are those of `simulate`.

    Each pairing gets a seed of its own, from `seed` and the two names, so pairings are independent.
    """
    from venables.classic.players.lookup import player  # the rest of the analysis needs no simulation
    from venables.classic.simulation.games import simulate

    entrants = [player(who) for who in players] if isinstance(players, tuple | list) else []
    if len(entrants) < 2 or len({who.name for who in entrants}) < len(entrants):
        raise VenablesError("A tournament needs a list of two or more players, all with different names.")
    if checks.integer("count", count, 0) % 2 or "swap_sides" in options:
        raise VenablesError(
            "A tournament plays each opening both ways: give an even count, and no swap_sides."
        )
    seed, runs = seeds.resolve(seed), []
    for pair in combinations(entrants, 2):
        first, second = sorted(pair, key=lambda who: who.name)
        own_seed = zlib.crc32(repr((seed, first.name, second.name)).encode())
        runs.append(simulate(count, players=(first, second), seed=own_seed, swap_sides=True, **options))
    names = pd.CategoricalDtype([who.name for who in entrants])
    columns = ["first_player", "second_player", "winner"]
    return (
        pd.concat(runs, ignore_index=True)
        .astype(dict.fromkeys(columns, object))
        .astype(dict.fromkeys(columns, names))
    )


def ratings(games: pd.DataFrame, *, anchor: str | None = None, confidence: float = 0.95) -> pd.DataFrame:
    """Bradley-Terry ratings on the Elo scale, best first: 400 points are odds of ten to one.

    The `anchor` is rated 0; without one, the average is. Each player is given one imaginary draw, shared
    among all opponents, which keeps ratings finite at a score of 100%. The intervals assume that one number
    describes each player.
    """
    from statsmodels.genmod.families import Binomial  # slow to import
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

    alpha, views = alpha_of(confidence), by_player(games, [])
    played = views.groupby("player").size()
    names = list(played.index)
    if not names:
        return pd.DataFrame(columns=_COLUMNS)

    design, points, half_draw = [], [], 0.5 / (len(names) - 1)
    for (one, other), pairing in groups(views[views["player"] < views["opponent"]], ["player", "opponent"]):
        score = estimate(pairing["score"], pairing)
        total = score.effective_games(alpha)
        design.append([(name == one) - (name == other) for name in names])
        points.append([score.mean * total + half_draw, (1 - score.mean) * total + half_draw])
    contrasts = np.array(design, float)[:, 1:]
    if np.linalg.matrix_rank(contrasts) < len(names) - 1:
        raise VenablesError("These players fall into groups that never met, so they cannot share one scale.")
    with warnings.catch_warnings(), np.errstate(divide="ignore", invalid="ignore"):
        # With no more pairings than ratings the fit is exact, which statsmodels takes for separation.
        warnings.simplefilter("ignore", PerfectSeparationWarning)
        fit = GLM(np.array(points), contrasts, family=Binomial()).fit()

    zero = np.full(len(names), 1 / len(names))
    if anchor is not None:
        zero = np.eye(len(names))[
            names.index(anchor if anchor in names else checks.choice("anchor", anchor, names))
        ]
    to_elo = _ELO * (np.eye(len(names)) - zero)[:, 1:]
    rating = to_elo @ fit.params
    margin = stats.norm.isf(alpha / 2) * np.sqrt(np.diag(to_elo @ fit.cov_params() @ to_elo.T))
    table = pd.DataFrame(
        dict(zip(_COLUMNS, (names, played.to_numpy(), rating, rating - margin, rating + margin), strict=True))
    )
    return table.sort_values("rating", ascending=False, ignore_index=True)
