from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(5)
    luck, by_offer = study.luck.set_index("level").share, study.by_offer.set_index("on_offer").score
    assert study.bold == [
        f"{study.skill.score['planner']:.0%}",
        f"{luck['planner']:.0%}",
        f"{luck['random']:.0%}",
        f"{by_offer[0]:.0%}",
        f"{by_offer[3]:.0%}",
        f"{study.explained:.0%}",
    ]
    assert study.explained < luck["planner"] / 4, "a small part of what the deal decides"
    assert study.by_skill.low["planner"] > 0.5 > study.by_skill.high.drop("planner").max()
