import runpy

import pandas as pd
import pytest

from tests.support import ROOT

remake = runpy.run_path(ROOT / "data/remake.py")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "maker", "block"),
    [
        ("random-games.csv", "random_games", "RANDOM_BLOCK"),
        ("round-robin.csv", "round_robin", "PAIRING_BLOCK"),
    ],
)
def test_the_first_block_is_remade_exactly(name, maker, block):
    stored = pd.read_csv(ROOT / "data" / name)
    assert remake[maker](remake[block]).to_csv(index=False) == stored[stored.block == 0].to_csv(index=False)


def test_the_data_is_small_and_its_columns_are_explained():
    assert sum(path.stat().st_size for path in (ROOT / "data").iterdir() if path.is_file()) < 2_000_000
    dictionary = (ROOT / "data/README.md").read_text("utf-8")
    assert all(f"`{column}`" in dictionary for column in pd.read_csv(ROOT / "data/round-robin.csv"))


def test_the_readmes_findings_come_from_the_data():
    random, levels = (pd.read_csv(ROOT / "data" / name) for name in ("random-games.csv", "round-robin.csv"))

    def share(result, table):
        return table.games[table.result == result].sum() / table.games.sum()

    def pairing(first, second):
        return levels[(levels.first_player == first) & (levels.second_player == second)]

    experts = pairing("expert", "expert")
    expert_wins = (
        share("first", pairing("expert", "planner")) + share("second", pairing("planner", "expert"))
    ) / 2
    figures = [share("draw", random), share("draw", experts), share("first", experts), expert_wins]
    readme = (ROOT / "README.md").read_text("utf-8")
    assert random.games.sum() == 1_000_000
    assert [figure for figure in figures if f"**{figure:.1%}**" not in readme] == []
