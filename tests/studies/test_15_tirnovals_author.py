import runpy

import pandas as pd
import pytest

from tests.studies.running import run_study
from tests.support import ROOT


def share(row, value="mean"):
    return f"{row[value]:.0%} ({row.low:.0%} to {row.high:.0%})"


def figures(study):
    failed, several = (study.by_center[name].set_index(["level", "center"]) for name in ("failed", "several"))
    scores = study.scores.set_index(["setting", "rival"]).loc["our layout"]
    leads = study.leads.set_index(["setting", "rival"]).loc["our layout", "mean"]
    gained, longer = study.helped.loc["odds_gained", "builder"], study.effects["Rounds"].iloc[-1]
    return [
        *(share(several.loc[level, 15]) for level in ("rush", "builder")),
        share(study.helped.loc["rival_won", "builder"]),
        f"{scores.score.min():.0%} to {scores.score.max():.0%}",
        share(failed.loc["rush", 15]),
        share(failed.loc["planner", 20]),
        f"{100 * gained['mean']:.0f} points ({100 * gained.low:.0f} to {100 * gained.high:.0f})",
        share(study.blockades.loc["blockade", "builder"]),
        f"{longer.difference:.1f} rounds ({longer.low:.1f} to {longer.high:.1f})",
        f"{study.effects['Share won in a duel'].difference.max():.0%}",
        f"{leads['red']:.1f} marbles",
        f"{-leads['blue']:.1f}",
        f"{study.leads['mean'].corr(study.scores.score):.2f}",
        share(scores.loc["aqua"], "score"),
        f"{(study.seats.attempts > 1).groupby(study.seats.setting).mean().max():.0%}",
    ]


def test_the_text_follows_from_the_data():
    study = run_study(15)
    assert study.bold == figures(study)
    rounds, ours = study.effects["Rounds"].set_index("setting"), study.scores.query("setting == 'our layout'")
    assert rounds.difference.idxmax() == "defense, loser home"
    assert rounds.high["sides only"] < 0 < rounds.low[["supply", "diceless"]].min()
    clear = study.effects["First side's score"].query("p_adjusted < 0.05")
    assert list(clear.setting) == ["duels, loser out", "duels, defender out"]
    assert clear.difference.between(-0.02, -0.01).all()
    assert (ours.p_value < 0.05).all()
    assert ours.rival[(ours.score - 0.5).abs().idxmin()] == "aqua"
    assert "blockade" not in set(study.stored.query("study != 'blockade'").reason)
    assert study.blockades["mean"]["blockade", "random"] > 0.5 > study.blockades["mean"]["won", "builder"]
    assert (study.by_center["failed"].query("level == 'planner' and center <= 12")["mean"] < 0.1).all()


@pytest.mark.slow
def test_the_first_games_are_remade_exactly():
    stored = pd.read_parquet(ROOT / "data/tirnoval-questions.parquet").query("opening == 0")
    remade = runpy.run_path(ROOT / "data/tirnoval_questions.py")["study_games"](1)
    assert remade.to_csv(index=False) == stored.to_csv(index=False)
