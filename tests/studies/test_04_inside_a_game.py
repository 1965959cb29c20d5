from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(4)
    assert study.bold == [
        f"{study.games.turns.median():.0f}",
        f"{study.turns.moves.median():.0f}",
        f"{(study.turns.captures > 0).mean():.0%}",
        f"{study.lost.sacrifices / study.lost.sum():.0%}",
        f"{study.chance.set_index('lead').rate[0]:.0%}",
        f"{study.chance.set_index('lead').rate[-2]:.0%}",
        f"{study.use.iloc[1:4, 1:4].to_numpy().mean() / study.use.iloc[::4, ::4].to_numpy().mean():.1f}",
    ]
