import runpy

import venables as vn
from tests.studies.running import run_study
from tests.support import ROOT


def test_the_text_follows_from_the_data():
    study = run_study(7)
    steps, large = study.table, study.large
    assert study.bold == [
        *(f"{score:.0%}" for score in steps.score),
        f"{large.score:.0%}",
        f"{large.low:.0%} to {large.high:.0%}",
        str(len(study.test.games)),
    ]
    assert list(steps.opponent[1:]) == list(steps.player[:-1])
    assert (steps.low > 0.5).all(), "each step clearly beats the one before"
    assert study.small.high < large.low, "the budget matters"
    assert study.test.verdict == "better"

    file = runpy.run_path(ROOT / "tutorials/starter_player.py")["play"]
    games = [vn.simulate(2, players=(who, "greedy"), seed=1) for who in (file, study.starter)]
    assert list(games[0].checksum) == list(games[1].checksum), "step two is the starter file"
