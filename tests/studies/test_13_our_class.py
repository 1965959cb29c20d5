from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(13)
    ours, levels = study.our_class.iloc[0], study.levels
    assert study.bold == [
        f"{ours['mean']:.0%}",
        f"{ours.low:.0%} to {ours.high:.0%}",
        f"{levels['casual']:.0%}",
        " or ".join(levels.index[levels.between(ours.low, ours.high)]),
        study.slips.idxmax(),
    ]
    assert list(study.learners.games) == [3] * 10
    assert study.learners.player.str.startswith("Simulated").all()
