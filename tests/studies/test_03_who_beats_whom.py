from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(3)
    better, expert = study.better, study.ratings.iloc[0]
    assert study.bold == [
        f"{better.player[0]} against {better.opponent[0]}",
        f"{better.score[0]:.0%}",
        f"{round(study.rating['expert'], -1):,.0f}",
        f"{round(expert.low, -1):,.0f} to {round(expert.high, -1):,.0f}",
    ]
    assert (better.player.map(study.LEVELS.index) > better.opponent.map(study.LEVELS.index)).all()
    assert (better.low > 0.5).all()
    assert (better.score == 1).any()
    assert better.predicted.between(better.low, better.high).all()
