"""Plays the games of the studies that take too long for a notebook: python data/study_games.py"""

from pathlib import Path

import pandas as pd

import venables as vn
from venables import analysis, tirnoval

HERE = Path(__file__).parent
# The rules of each row in the study of Tirnoval.
OPTIONS = {
    "none": {},
    "diceless": {"diceless": True},
    "sides only": {"sides_only": True},
    "supply": {"supply": True},
    "duels: eliminate": {"duels": "eliminate"},
    "duels: send home": {"duels": "send_home"},
    "duels: defender out": {"duels": "defender_out"},
    "send home, defense": {"duels": "send_home", "defense": True},
}
# The same for the study of the rulings.
VARIANTS = {
    "default": vn.Rules(),
    "ICC wraps": vn.Rules(icc_wraps=True),
    "diagonals": vn.Rules(diagonals=True),
    "free coloring": vn.Rules(coloring="free"),
    **{f"{pieces} pieces": vn.Rules(pieces=pieces) for pieces in (2, 4, 12, 16)},
}


def expert_games(most: int = 10_000) -> pd.DataFrame:
    """Each run has the seed of the study that reads it, and is cut down to `most` games."""
    experts = ("expert", "expert")
    runs = [
        vn.simulate(min(1_000, most), players=experts, seed=1).assign(study="rates"),
        vn.simulate(min(1_500, most), players=experts, seed=2).assign(study="moving first"),
    ]
    for level in ("random", "beginner", "greedy", "planner"):
        runs.append(
            analysis.tournament([level, "expert"], min(600, most), seed=3).assign(study="round robin")
        )
    return pd.concat(runs, ignore_index=True)


def planner_games(most: int = 10_000) -> pd.DataFrame:
    """Only the columns that the study needs, since there are many games."""
    runs = [
        vn.simulate(min(6_000, most), players=("planner", "planner"), seed=6, rules=rules).assign(
            variant=name
        )
        for name, rules in VARIANTS.items()
    ]
    return pd.concat(runs, ignore_index=True)[["variant", "seed", "game", "opening", "result", "turns"]]


def tirnoval_games(most: int = 10_000) -> pd.DataFrame:
    def match(**rules: object) -> pd.DataFrame:
        players, variant = ("builder", "rush"), tirnoval.Rules(**rules)
        return tirnoval.simulate(min(600, most), players=players, rules=variant, seed=9, swap_sides=True)

    runs = [match(center=marbles).assign(study="centers") for marbles in range(10, 21)]
    runs += [match(**rules).assign(study="options", option=name) for name, rules in OPTIONS.items()]
    return pd.concat(runs, ignore_index=True)


if __name__ == "__main__":
    for name, games in {"expert": expert_games, "planner": planner_games, "tirnoval": tirnoval_games}.items():
        games().to_parquet(HERE / f"{name}-games.parquet", compression="zstd")
