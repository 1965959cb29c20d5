from tests.studies.running import run_study
from venables import analysis


def test_the_text_follows_from_the_data():
    study = run_study(2)
    assert study.bold == [
        *(f"{study.by_opening[level].mean():.1%}" for level in ("random", "greedy", "expert")),
        f"{100 * study.steps.difference.iloc[-1]:.1f} percentage points",
        f"{100 * study.steps.low.iloc[-1]:.1f} to {100 * study.steps.high.iloc[-1]:.1f}",
    ]
    assert (study.steps.low < 0).any(), "some step is unclear"
    assert analysis.paired_difference(study.runs["expert"], study.runs["random"]).low[0] > 0, (
        "the whole climb is clear"
    )
    assert (study.first_blood[study.LEVELS[2:]] > 0.5).all(), "skilled first sides usually capture first"
