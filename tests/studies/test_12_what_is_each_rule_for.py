import runpy

import pandas as pd

from tests.studies.running import run_study
from tests.support import ROOT
from venables.classic.engine.rules import NAMED_VARIANTS


def figures(study):
    stalls, luck = study.stalls.loc["casual", "turn limit 1"], 100 * study.luck.loc[study.winner]
    sums = study.fresh.groupby(["variant", "level"])[["moves", "points", "games"]].sum()
    means = sums.div(sums.games, axis=0)
    scores = means.points[study.winner].drop("skill")
    widest = details(study)[["low", "high"]].abs().max(axis=1).groupby("level").max()
    return [
        f"{stalls.unfinished / study.GAMES:.0%}",
        f"{stalls.stalled} of {stalls.unfinished}",
        f"{study.search.variant.nunique()}",
        *(f"{means.moves[variant, 'casual']:.0f}" for variant in (study.winner, "standard")),
        f"{scores.min():.0%} to {scores.max():.0%}",
        *(f"{100 * points:.0f} points" for points in widest),
        *(f"{points:.1f} points" for points in (*luck.iloc[:2], luck.iloc[1] - luck.iloc[0], luck.iloc[2])),
        *(f"{study.cramped['mean'][deal]:.0%}" for deal in ("fair deal", "any deal")),
        f"{means.points[study.winner, 'skill']:.0%}",
    ]


def details(study):
    return study.scores.loc[["no Same Square", "no Same Color", "no sacrifices"]]


def test_the_text_follows_from_the_data():
    study = run_study(12)
    assert study.bold == figures(study)
    assert ((details(study).low < 0) & (details(study).high > 0)).all()
    assert (study.stalls.stalled["random"].sum(), (study.patient.result == "unfinished").sum()) == (0, 0)
    assert study.finalists.fair_deal.all()
    assert study.at_work.expert["Same Square"] > study.at_work.casual["Same Square"]
    tutorial = (ROOT / "data/tutorial.toml").read_text("utf-8")
    assert f"acts in about {study.at_work.casual['Same Color']:.0%} of the moves" in tutorial

    script = runpy.run_path(ROOT / "data/class_variant.py")
    search = pd.read_csv(ROOT / "data/class-variant.csv.gz", dtype={"turn_limit": "Int64"}).query(
        "seed == 12"
    )
    passed = script["standings"](search[search.variant.isin(study.ranking.index)])
    assert passed.gap.idxmin() == study.winner
    chosen = script["rules_of"](search, [study.winner])
    assert chosen[study.winner] == study.for_a_class == NAMED_VARIANTS["For a class"]
    again = script["counts"](chosen, ["greedy"], 12).set_index("result").games
    assert again.equals(
        search.query("variant == @study.winner and level == 'greedy'").set_index("result").games
    )
