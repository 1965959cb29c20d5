from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(10)
    first, has_won = study.rates.loc["first"], study.masters.result == "first"
    has_double, change = study.masters.most_captures > 1, 100 * study.change.iloc[0]
    master = study.strength.loc["master"]
    assert study.bold == [
        f"{has_won.mean():.1%}",
        f"{first.low:.1%} to {first.high:.1%}",
        f"{(study.masters.result == 'draw').mean():.1%}",
        f"{has_won[has_double].mean():.0%}",
        f"{has_won[~has_double].mean():.0%}",
        f"{change.difference:+.1f} percentage points",
        f"{change.low:+.1f} to {change.high:+.1f}",
        f"{master.score:.1%}",
        f"{master.low:.1%} to {master.high:.1%}",
    ]
    assert change.low < 0 < change.high
    assert study.by_budget.high.iloc[-2] > study.by_budget.low.iloc[-1], "the last two overlap"
