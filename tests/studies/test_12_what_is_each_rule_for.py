import runpy

import pytest

from tests.studies.running import run_study
from tests.support import ROOT
from venables.classic.engine.rules import NAMED_VARIANTS


def test_the_text_follows_from_the_data():
    study = run_study(12)
    casual, expert = (study.table.value[level].unstack() for level in ("casual", "expert"))
    details, at_work = study.details, study.at_work
    widest = details[["low", "high"]].abs().max(axis=1).groupby(level=1).max()
    assert study.bold == [
        f"{casual.unfinished['turn limit 1']:.0%}",
        f"{100 * details.difference.abs().max():.1f} points",
        *(f"{casual.moves[variant]:.0f}" for variant in ("all three", "standard")),
        f"{expert.unfinished['turn limit 1']:.0%}",
        *(f"{expert.turns[variant]:.0f}" for variant in ("turn limit 6", "standard")),
        *(f"{casual.draws[variant]:.1%}" for variant in ("standard", "minimum team 4")),
        *(f"{100 * points:.0f} points" for points in widest),
        *(f"{share:.0%}" for share in at_work.loc["Same Square"]),
        f"{at_work.casual['Same Color']:.0%}",
        f"{at_work.casual['sacrifice']:.1%}",
        *(f"{level['first side']['all three']:.0%}" for level in (casual, expert)),
        f"{casual.skill['all three']:.0%}",
    ]
    assert ((details.low < 0) & (details.high > 0)).all()
    assert expert.deal["minimum team 4"] > expert.deal["standard"] > expert.deal["all three"]
    assert expert.skill["turn limit 6"] > expert.skill["standard"]
    for level in (casual, expert):
        assert 0 < 0.5 - level["first side"]["quiet opening"] < level["first side"]["standard"] - 0.5

    results = study.runs["expert", "standard"].result.map({"first": 1, "second": 0}).astype(float).fillna(0.5)
    deals = results.groupby(study.runs["expert", "standard"].opening)
    assert expert.deal["standard"] == pytest.approx(deals.first().corr(deals.last()))

    measured = runpy.run_path(ROOT / "data/house_rules.py")["VARIANTS"]["all three"]
    assert measured == study.for_a_class == NAMED_VARIANTS["For a class"]
    tutorial = (ROOT / "data/tutorial.toml").read_text("utf-8")
    assert f"acts in about {at_work.casual['Same Color']:.0%} of the moves" in tutorial
