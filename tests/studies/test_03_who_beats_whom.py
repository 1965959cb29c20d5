from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(3)
    assert study.bold == [
        f"{study.better.player.iloc[0]} against {study.better.opponent.iloc[0]}",
        f"{study.better.score.iloc[0]:.0%}",
        f"{round(study.rating['expert'], -1):,.0f}",
        f"{round(study.ratings.low[0], -1):,.0f} to {round(study.ratings.high[0], -1):,.0f}",
    ]
    assert (
        study.better.player.map(study.LEVELS.index) > study.better.opponent.map(study.LEVELS.index)
    ).all(), "each beats all below"
    assert (study.better.low > 0.5).all(), "and clearly"
    assert (study.better.score == 1).any(), "some scores are perfect"
