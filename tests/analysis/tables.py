"""Tables of games, written out by hand or drawn at random, with no game played."""

import itertools

import numpy as np
import pandas as pd
from scipy import special

from tests.support import ROOT
from venables.common.tables.columns import PLAYER_COLUMNS, SEATS

CODES = {"1": "first", "2": "second", "d": "draw", "u": "unfinished"}


def match(results, players=("a", "b"), seed=1):
    """A run with sides swapped, from a letter for each game."""
    game = np.arange(len(results))
    names = np.array(players)
    columns = {"first_player": names[game % 2], "second_player": names[1 - game % 2]}
    results = [CODES[code] for code in results]
    return pd.DataFrame({"seed": seed, "game": game, "opening": game // 2, **columns, "result": results})


def sample(name):
    """A few stored games, with all the columns of `simulate`."""
    return pd.read_csv(ROOT / f"tests/samples/{name}-v1.csv")


def random_match(rng, openings, gap=0.0, edge=0.0, luck=0.0, **options):
    """`a` is stronger by `gap` and the first side by `edge`, in log odds; `luck` ties an opening's games."""
    log_odds = edge + luck * rng.normal(size=openings).repeat(2) + gap * np.tile([1, -1], openings)
    return match(np.where(rng.random(2 * openings) < special.expit(log_odds), "1", "2"), **options)


def random_round_robin(seed, names, seats=2, openings=3):
    """Every line-up plays the same openings from every seat, and any result is as likely as another."""
    rng, rows = np.random.default_rng(seed), []
    for line_up in itertools.combinations(names, seats):
        for game in range(openings * seats):
            seated = dict(zip(PLAYER_COLUMNS, np.roll(line_up, game).tolist(), strict=False))
            result = str(rng.choice([*SEATS[:seats], "unfinished"]))
            rows.append({"seed": 1, "game": game, "opening": game // seats, **seated, "result": result})
    return pd.DataFrame(rows)


def plain_points(games):
    """For each game, the points of each of its players. A game that nobody won is shared."""
    for row in games.to_dict("records"):
        seated = {seat: row[f"{seat}_player"] for seat in SEATS if f"{seat}_player" in row}
        if row["result"] in seated:
            yield {name: float(seat == row["result"]) for seat, name in seated.items()}
        else:
            yield dict.fromkeys(seated.values(), 1 / len(seated))
