from tests.studies.running import run_study
from venables import tirnoval


def test_the_text_follows_from_the_data():
    study = run_study(9)
    by_center, change = study.by_center.set_index("center"), 100 * study.change.iloc[0]
    usual = by_center.loc[tirnoval.Rules().center]
    assert study.bold == [
        f"{usual.score:.0%}",
        f"{usual.low:.0%} to {usual.high:.0%}",
        f"{by_center.score[20]:.0%}",
        f"{change.difference:.0f} percentage points",
        f"{change.low:.0f} to {change.high:.0f}",
    ]
    assert list(by_center.index) == list(range(10, 21))
    assert (by_center.low > 0.5).all()
    assert by_center.score.idxmin() == 20
