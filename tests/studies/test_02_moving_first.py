from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(2)
    climb, random = study.steps.iloc[-1], study.scores.set_index("level").loc["random"]
    assert study.bold == [
        *(f"{study.by_opening[level].mean():.1%}" for level in ("greedy", "expert", "random")),
        f"{100 * climb.difference:.1f} percentage points",
        f"{100 * climb.low:.1f} to {100 * climb.high:.1f}",
    ]
    assert random.low < 0.5 < random.high
    assert (study.scores.low.iloc[1:] > 0.5).all()
    assert (study.steps.low < 0).any()
    assert climb.low > 0
    assert 0.5 < study.first_blood["expert"] <= study.first_blood["greedy"]
    struck = [study.runs[level].eval("struck = captured_first == 'first'") for level in ("expert", "greedy")]
    assert study.analysis.paired_difference(*struck, column="struck").high[0] < 0
