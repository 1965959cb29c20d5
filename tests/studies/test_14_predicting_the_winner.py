from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(14)
    unseen, by_feature, by_level = study.unseen, study.by_feature.set_index("features"), study.by_level
    whole, best = by_feature.loc["all four"], by_feature.removed.drop("all four").idxmax()
    assert study.bold == [
        *(f"{share:.0%}" for share in study.right),
        f"{whole.removed:.0%}",
        f"{whole.low:.0%} to {whole.high:.0%}",
        best,
        *(f"{by_level.removed[level]:.0%}" for level in ("expert", "casual")),
    ]
    assert by_feature.removed[best] > whole.removed / 2
    assert by_level.low["casual"] < 0
    seen = study.deals.loc[study.model.fittedvalues.index]
    assert set(seen.position).isdisjoint(unseen.position)
