from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(10)
    deeper = study.strength.loc["master(nodes=2000000)"]
    on_close_deals = study.strength.loc["master(nodes=2000000), close deals"]
    first = study.by_budget.query("result == 'first'").set_index("nodes")
    assert study.bold == [
        f"{study.strength.score['expert']:.1%}",
        f"{(study.masters.result == 'first').mean():.1%}",
        f"{(study.masters.result == 'draw').mean():.1%}",
        f"{(study.masters.result[study.masters.most_captures > 1] == 'first').mean():.0%}",
        f"{(study.masters.result[study.masters.most_captures < 2] == 'first').mean():.0%}",
        f"{1 - study.exact[False][0] / study.exact[False].sum():.2%}",
        f"{study.strength.score['expert(nodes=400000)']:.1%}",
        f"{1 - deeper.score:.1%}",
        f"{1 - deeper.high:.1%} to {1 - deeper.low:.1%}",
        f"{1 - on_close_deals.score:.1%}",
        f"{1 - on_close_deals.high:.1%} to {1 - on_close_deals.low:.1%}",
        f"{(study.tempted.captures == 0).mean():.0%}",
        f"{(study.tempted.captures < study.tempted.most_captures).mean():.0%}",
        f"{study.judged.tenth[study.judged.deal == 'any'].isin([0, 9]).mean():.0%}",
        f"{100 * study.tenths.gap[[0, 9]].max():.1f} points",
        f"{100 * study.tenths.gap.drop([0, 9]).max():.1f} points",
        f"{study.tenths.stated.between(study.tenths.low, study.tenths.high).drop([0, 9]).sum()} of the 8",
        str(study.exact.index.max()),
        f"{study.waste.gives_up_the_win['greedy']:.0%}",
        f"{study.waste.loses_time['expert']:.0%}",
    ]
    assert study.waste.gives_up_the_win[["expert", "master"]].sum() == 0, "expert and master keep the win"
    assert study.waste.loses_time["master"] == 0, "master is fastest"
    assert first.high["20,000"] > first.low["200,000"] > first.high["200"], "the last two overlap"
