from tests.studies.running import run_study
from venables import analysis


def test_the_text_follows_from_the_data():
    study = run_study(6)
    scores, draws = study.scores.set_index(["level", "variant"]), study.shares.draw["planner"]
    random, rulings = scores.loc["random", "free coloring"], study.changes["the first side's score"][:3]
    most = rulings.loc[rulings.difference.abs().idxmax()]
    assert study.bold == [
        f"{random.score:.1%}",
        f"{random.low:.1%} to {random.high:.1%}",
        f"{100 * most.difference:+.1f} percentage points",
        f"{100 * most.low:+.1f} to {100 * most.high:+.1f}",
        *(f"{draws[variant]:.0%}" for variant in ("default", "free coloring", "2 pieces")),
    ]
    assert most.variant == "ICC wraps"
    assert (scores.low["planner"] > 0.5).all()
    assert ((scores.low["random"] < 0.5) & (scores.high["random"] > 0.5)).sum() >= 3, "several hold a half"
    assert (analysis.first_side_score(study.options, by="setting").low > 0.5).all()
    assert list(study.strong.variant[study.strong.low > 0]) == ["ICC wraps"]
    assert (study.strong.high > 0).all()
