from tests.studies.running import run_study
from venables import analysis


def test_the_text_follows_from_the_data():
    study = run_study(1)
    assert study.bold == [
        *(f"{row.draw / row.sum():.1%}" for level, row in study.large.iterrows()),
        f"{study.points['mean'].iloc[0]:.1f}",
        f"{study.points['mean'].iloc[-1]:.1f}",
        f"±{study.precision.margin[2]:.0%}",
        f"{analysis.games_needed(study.precision.margin[2]):,}",
    ]
    assert study.length["mean"].is_monotonic_decreasing, "better players win sooner"
