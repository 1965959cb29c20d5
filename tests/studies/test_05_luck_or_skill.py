from tests.studies.running import run_study
from venables import analysis


def test_the_text_follows_from_the_data():
    study = run_study(5)
    assert study.bold == [
        f"{analysis.compare(study.match).set_index('player').score['planner']:.0%}",
        f"{study.luck.share.iloc[-1]:.0%}",
        f"{max(study.luck.share.iloc[0], 0):.0%}",
        f"{study.fits.explained[0]:.0%}",
        study.fits.features[study.fits.explained[1:].idxmax()],
        f"{study.again['Least even'].score:.1%}",
        f"{study.by_skill.score['greedy']:.0%}",
        f"{study.by_skill.score['expert']:.0%}",
        f"{study.again['Most even'].score:.0%}",
    ]
    assert study.bias.max() == study.bias[study.screened.idxmax()], "no screened opening is less fair"
