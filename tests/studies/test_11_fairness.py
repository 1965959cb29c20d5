from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(11)
    table, full, kinds = study.table, study.full.score, study.kinds["mean"]
    plain, fair, quiet = "no remedy", "no opening double", "quiet opening"
    figures = [
        *(table[level][remedy] for remedy in (plain, fair) for level in ("casual", study.STRONG)),
        *(kinds["decided", fair], table.casual[quiet], full[quiet]),
        *(full[fair], full[quiet]),
        *(kinds[kind, remedy] for kind in ("cramped", "decided") for remedy in (fair, plain)),
        kinds["decided", quiet],
    ]
    drop, bold = -100 * study.for_beginner.loc[1, ["difference", "high", "low"]], list(study.bold)
    assert bold.pop(7) == "{:.1f} points (interval {:.1f} to {:.1f})".format(*drop)
    assert drop.min() > 0
    assert bold == [f"{figure:.0%}" for figure in figures]
    levels = table[study.LEVELS]
    assert list(table.worst_gap.nsmallest(2).index) == [fair, quiet]
    assert (levels.loc[quiet] < 0.5).mean() > 0.5
    assert (levels.loc["mirrored"] > levels.loc[plain]).all()
    assert (levels.loc["second chooses"] < 0.5).all()
    assert (study.others.low.loc[["turn limit 6", "minimum team 4"]] > 0.55).all()
