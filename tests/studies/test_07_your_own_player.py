from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(7)
    assert study.bold == [
        *(f"{row.score:.0%}" for name, row in study.scores.items()),
        str(len(study.test.games)),
    ]
    assert study.table.score.is_monotonic_increasing, "each scores more"
    assert study.test.verdict == "better", "the test confirms it"
