from tests.studies.running import run_study
from venables import analysis


def test_the_text_follows_from_the_data():
    study = run_study(1)
    draws, games, points = study.large.draw, study.large.sum(axis=1), study.points["mean"]
    assert study.bold == [
        *(f"{draws[level] / games[level]:.1%}" for level in ("random", "expert", "casual")),
        f"{draws['master']} of {games['master']:,}",
        f"{points.iloc[0]:.1f}",
        f"{points.iloc[-1]:.1f}",
        f"{analysis.games_needed(0.01):,}",
    ]
    assert study.length.query("level != 'casual'")["mean"].is_monotonic_decreasing
    assert points.iloc[-1] == points.max()
    assert not points.is_monotonic_increasing
