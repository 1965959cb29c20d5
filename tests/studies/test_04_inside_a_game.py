import numpy as np

from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(4)
    turns, use, chance = study.turns, np.array(study.use), study.chance.set_index("lead")["mean"]
    assert study.bold == [
        f"{study.games.turns.median():.0f}",
        f"{turns.moves.median():.0f}",
        f"{(turns.captures > 0).mean():.0%}",
        f"{study.lost.sacrifices / study.lost.sum():.0%}",
        f"{chance[0]:.1%}",
        f"{chance[-2]:.1%}",
        f"{use[1:4, 1:4].mean() / use[::4, ::4].mean():.1f}",
        f"{study.behind.groupby(['row', 'side'], observed=True).won.first().mean():.1%}",
    ]
