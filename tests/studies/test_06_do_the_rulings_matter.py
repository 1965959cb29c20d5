from tests.studies.running import run_study
from venables import analysis


def test_the_text_follows_from_the_data():
    study = run_study(6)
    weak, most = (
        table.loc[table.difference.abs().idxmax()]
        for table in (study.changes["the first side's score"][:3], study.strong)
    )
    assert study.bold == [
        f"{100 * weak.difference:+.1f} percentage points",
        f"{100 * weak.low:+.1f} to {100 * weak.high:+.1f}",
        f"{100 * most.difference:+.1f} percentage points",
        f"{100 * most.low:+.1f} to {100 * most.high:+.1f}",
        most.variant,
        f"{study.shares.draw['planner', 'default']:.0%}",
        f"{study.shares.draw['planner', 'free coloring']:.0%}",
        f"{study.shares.draw['planner', '2 pieces']:.0%}",
    ]
    assert (analysis.first_side_score(study.options, by="setting").low > 0.5).all(), "it helps masters too"
    assert (
        analysis.first_side_score(study.games[study.games.level == "planner"], by="variant").low > 0.5
    ).all(), "moving first always helps"
