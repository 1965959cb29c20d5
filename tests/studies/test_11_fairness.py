from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(11)
    assert study.bold == [
        f"{study.table[study.STRONG]['no remedy']:.0%}",
        f"{study.table[study.STRONG]['no opening double']:.0%}",
        f"{100 * study.table.worst_gap['no opening double']:.1f} points",
        f"{study.table[study.STRONG]['mirrored']:.0%}",
        f"{study.full.score:.0%}",
        f"{study.full.low:.0%} to {study.full.high:.0%}",
    ]
    assert study.table.worst_gap.idxmin() == "no opening double", "it is the best"
    assert study.table[study.STRONG]["second chooses"] < 0.2, "choosing hands it over"
