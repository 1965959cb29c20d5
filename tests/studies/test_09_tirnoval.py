from tests.studies.running import run_study


def test_the_text_follows_from_the_data():
    study = run_study(9)
    assert study.bold == [
        f"{study.by_center.score[15]:.0%}",
        f"{study.by_center.score[20]:.0%}",
        *(f"{study.why.opener_wins[name, 'green']:.0%}" for name in ("builder", "rush", "planner")),
        f"{study.by_corner.score.min():.0%}",
        f"{study.by_corner.score.max():.0%}",
        f"{study.by_seat.rate[study.by_seat.players == 4].min():.0%}",
        f"{study.by_seat.rate[study.by_seat.players == 4].max():.0%}",
        f"{study.by_seat.rate[study.by_seat.players == 5].min():.0%}",
        f"{study.by_seat.rate[study.by_seat.players == 5].max():.0%}",
        "{} in {:,} games".format(
            sum((games.reason == "blockade").sum() for games in (study.centers, study.seats, study.options)),
            len(study.centers) + len(study.seats) + len(study.options),
        ),
        f"{study.endings.rate['blockade']:.1%}",
        f"{study.by_option.score['diceless']:.0%}",
        f"{study.why.first_to_try_wins['rush'].mean():.0%}",
        "{:.0f}".format(study.stored.query("player == 'builder' and colors == 'green'").green_army.mean()),
        f"{study.why.red_army['builder'].mean():.0f}",
        "{:.0%}".format(
            study.usual.query("player == 'builder' and not first_try_won").first_to_try_wins.mean()
        ),
        f"{study.gifts.set_index('gifts').rate[False]:.0%}",
    ]
    assert study.gifts.high.min() < study.gifts.low.max(), "the gift matters"
    assert study.why.opener_wins["builder", "green"] > 0.5 > study.why.opener_wins["builder", "red"], (
        "green builders lead"
    )
    assert (study.by_center.low > 0.5).all(), "building is always better"
    assert study.by_center.score.idxmin() == study.length["mean"].idxmax() == 20, (
        "twenty is closest and longest"
    )
    assert study.odds.exact.between(study.odds.low, study.odds.high).all(), (
        "the exact odds lie in their intervals"
    )
