"""Remakes the summaries in this folder, and the README's plot: python data/remake.py"""

from pathlib import Path

import numpy as np
import pandas as pd

import venables as vn
from venables import analysis

HERE = Path(__file__).parent
SEED = 1998
LEVELS = ["random", "beginner", "greedy", "planner", "expert"]
RANDOM_GAMES, RANDOM_BLOCK = 1_000_000, 10_000
PAIRING_GAMES, PAIRING_BLOCK = 4_000, 100


def summary(games: pd.DataFrame, block: int) -> pd.DataFrame:
    keys = ["first_player", "second_player", "seed", "block", "result", "points"]
    names = dict.fromkeys(["first_player", "second_player", "result"], str)
    table = games.assign(block=games.game // block).astype(names).groupby(keys, as_index=False)
    totals = table.agg(games=("game", "size"), turns=("turns", "sum"), moves=("moves", "sum"))
    return totals.assign(format_version=1)


def random_games(count: int = RANDOM_GAMES) -> pd.DataFrame:
    return summary(vn.simulate(count, seed=SEED), RANDOM_BLOCK)


def round_robin(count: int = PAIRING_GAMES) -> pd.DataFrame:
    self_play = [vn.simulate(count, players=(level, level), seed=SEED) for level in LEVELS]
    return summary(pd.concat([analysis.tournament(LEVELS, count, seed=SEED), *self_play]), PAIRING_BLOCK)


def plot(table: pd.DataFrame) -> None:
    self_play = table[table.first_player == table.second_player]
    games = self_play.iloc[np.repeat(np.arange(len(self_play)), self_play.games)]
    masters = pd.read_csv(HERE / "master-turns.csv.gz").query("deal == 'any' and turn == 1")
    games = pd.concat([games[["first_player", "result"]], masters[["result"]].assign(first_player="master")])
    rates = vn.rates(games.assign(level=pd.Categorical(games.first_player, [*LEVELS, "master"])), by="level")
    ax = analysis.plot_rates(rates)
    ax.set(xlabel="Both players' level", title="Skill removes the draws, and rewards moving first")
    ax.figure.savefig(HERE.parent / "docs/rates.png", dpi=110)


if __name__ == "__main__":
    random_games().to_csv(HERE / "random-games.csv", index=False)
    pairings = round_robin()
    pairings.to_csv(HERE / "round-robin.csv", index=False)
    plot(pairings)
