"""Fits the chances between people on games of their three models: python data/fit_chances.py"""

import json
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import venables as vn
from venables.classic.coach.chances import CURVES_FILE, count_of, count_terms, draw_curve, terms
from venables.classic.engine.game import split_turns

MODELS = ("casual", "careful", "sharp")
SEED, GAMES = 2001, 2_000
# Neighboring turns say much the same, so only this share of them is looked at.
SHARE = 0.2
# A small ridge penalty keeps the weight of a rare term finite.
PENALTY = 0.1


def sampled_turns(level, games, seed, share=SHARE):
    """Turns of the level's finished games against itself, each with what its mover scored in the end."""
    table, rng = vn.simulate(games, players=(level, level), seed=seed, progress=False), Random(seed)
    for row in table[table.result != "unfinished"].itertuples():
        for turn in split_turns(vn.recreate(row).history):
            if rng.random() < share:
                yield turn, 0.5 if row.result == "draw" else float(row.result == turn[0].side)


def logistic_fit(rows, outcomes, least=None):
    """The weights of a logistic regression, none below `least`. An outcome may be a share."""
    rows, outcomes = np.array(rows, float), np.array(outcomes, float)

    def loss(weights):
        odds = rows @ weights
        value = np.logaddexp(0, odds).sum() - outcomes @ odds + PENALTY * weights @ weights
        return value, rows.T @ (expit(odds) - outcomes) + 2 * PENALTY * weights

    start = np.zeros(rows.shape[1])
    return minimize(loss, start, jac=True, bounds=[(least, None)] * len(start), tol=1e-13).x


def fitted_curves(samples):
    """From pairs of a position and its mover's score. The curve of wins is for games that are not drawn."""
    cases = {}
    for position, score in samples:
        count, values = count_of(position, vn.Rules()), terms(position, vn.Rules())
        cases.setdefault("count", []).append((count_terms(count), score))
        cases.setdefault(draw_curve(count), []).append((values, score == 0.5))
        if min(count) > 1 and score != 0.5:
            cases.setdefault("win", []).append((values, score))
    return {
        name: logistic_fit(*zip(*pairs, strict=True), least=0 if name == "count" else None).round(3).tolist()
        for name, pairs in sorted(cases.items())
    }


if __name__ == "__main__":
    samples = (
        (turn[0].before, score) for level in MODELS for turn, score in sampled_turns(level, GAMES, SEED)
    )
    CURVES_FILE.write_text(json.dumps({"version": 1, **fitted_curves(samples)}) + "\n")
