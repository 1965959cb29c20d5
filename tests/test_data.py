import re
import runpy

import pandas as pd
import pytest

import venables as vn
from tests.support import ROOT
from venables import analysis
from venables.classic.master.curves import chances


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "maker", "block"),
    [
        ("random-games.csv", "random_games", "RANDOM_BLOCK"),
        ("round-robin.csv", "round_robin", "PAIRING_BLOCK"),
    ],
)
def test_the_first_block_is_remade_exactly(name, maker, block):
    stored, remake = pd.read_csv(ROOT / "data" / name), runpy.run_path(ROOT / "data/remake.py")
    assert remake[maker](remake[block]).to_csv(index=False) == stored[stored.block == 0].to_csv(index=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["expert", "planner", "tirnoval"])
def test_the_first_games_of_the_studies_runs_are_remade_exactly(name):
    stored = vn.read_results(ROOT / f"data/{name}-games.parquet").query("game < 4")
    remade = runpy.run_path(ROOT / "data/study_games.py")[f"{name}_games"](4)
    assert remade[list(stored)].to_csv(index=False) == stored.to_csv(index=False)


@pytest.mark.slow
def test_the_first_games_of_each_variant_are_remade_exactly():
    stored = pd.read_parquet(ROOT / "data/house-rules.parquet").query("game < 2")
    script = runpy.run_path(ROOT / "data/house_rules.py")
    remade = pd.concat(script["variant_games"](name, 2) for name in script["VARIANTS"])
    assert remade.to_csv(index=False) == stored.to_csv(index=False)


@pytest.mark.slow
def test_the_simulated_class_is_remade_exactly(tmp_path):
    runpy.run_path(ROOT / "data/class_sample.py")["write_class"](tmp_path / "class.zip")
    remade, stored = map(vn.read_games, (tmp_path / "class.zip", ROOT / "data/simulated-class.zip"))
    assert remade.equals(stored)


def test_the_data_is_small_and_its_columns_are_explained():
    assert sum(path.stat().st_size for path in (ROOT / "data").iterdir() if path.is_file()) < 2_000_000
    dictionary = (ROOT / "data/README.md").read_text("utf-8")
    assert all(f"`{column}`" in dictionary for column in pd.read_csv(ROOT / "data/round-robin.csv"))


@pytest.mark.slow
def test_the_readmes_findings_come_from_the_data():
    stored = pd.read_csv(ROOT / "data/good-play.csv.gz").query("study == 'fairness'")
    masters = pd.read_csv(ROOT / "data/master-turns.csv.gz").query("deal == 'any' and turn == 1").result
    results = dict(list(stored.groupby(["first_player", "setting"]).result))
    people, fair = results["casual", "no remedy"], "no opening double"
    runs = people, masters, results["casual", fair], results["master", fair]
    figures = [
        *((run == "draw").mean() for run in runs[:2]),
        *(0.5 + ((run == "first").mean() - (run == "second").mean()) / 2 for run in runs),
    ]
    assert re.findall(r"\*\*([\d.]+%)\*\*", (ROOT / "README.md").read_text("utf-8")) == [
        f"{x:.1%}" for x in figures
    ]


@pytest.mark.slow
def test_the_manuals_figures_on_good_play_come_from_the_data():
    names = "master-turns", "two-against-one", "mistakes", "good-play"
    turns, solved, trials, games = (pd.read_csv(ROOT / f"data/{name}.csv.gz") for name in names)
    tenth = (10 * turns.win // 1).clip(upper=9)
    gaps = 100 * ((turns.result == turns.side) - turns.win).groupby(tenth).mean().abs()
    positions = solved[~solved.icc_wraps].groupby("turns").positions.sum()
    won = dict(list(trials.query("to_move == 'pair' and before > 0").groupby("level")))
    matches = pd.concat(games[games.study == study] for study in ("strength", "variants"))
    scores = analysis.compare(matches, by="setting").query("player == 'master'")
    assert re.findall(r"\*\*(\d.*?)\*\*", (ROOT / "docs/good-play.md").read_text("utf-8")) == [
        f"{tenth[turns.deal == 'any'].isin([0, 9]).mean():.0%}",
        f"{gaps[[0, 9]].max():.1f}",
        f"{gaps.drop([0, 9]).max():.1f}",
        f"{1 - positions[0] / positions.sum():.2%}",
        str(positions.index.max()),
        f"{(won['greedy'].after == 0).mean():.0%}",
        f"{(won['expert'].after > won['expert'].before).mean():.0%}",
        *(f"{it.score:.0%} ({100 * it.low:.0f} to {100 * it.high:.0f})" for it in scores.itertuples()),
    ]
    assert (won["expert"].after > 0).all()
    assert (won["master"].after == won["master"].before).all()


@pytest.mark.slow
def test_the_stored_games_of_master_are_those_that_it_plays_now():
    """A level must never change its play, since rows are rebuilt by playing them again."""
    stored = pd.read_csv(ROOT / "data/good-play.csv.gz").query("study == 'strength' and setting == 'expert'")
    games = vn.simulate(12, players=("master", "expert"), seed=int(stored.seed.iloc[0]), swap_sides=True)
    columns = ["result", "points", "turns"]
    assert games[columns].to_numpy().tolist() == stored[columns].head(12).to_numpy().tolist()


@pytest.mark.slow
def test_the_chances_come_true_in_every_tenth_of_the_games_that_the_fit_never_saw():
    turns = pd.read_csv(ROOT / "data/master-turns.csv.gz")
    stated = pd.Series(
        [chances(*row)[0] for row in zip(turns.value, turns.pieces, turns.enemies, strict=True)]
    )
    assert (stated - turns.win).abs().max() < 1e-4
    gaps = ((turns.result == turns.side) - stated).groupby((10 * stated // 1).clip(upper=9)).mean()
    assert len(gaps) == 10
    assert gaps.abs().max() < 0.05
