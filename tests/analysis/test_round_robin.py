import pytest

import venables as vn
from venables import analysis


@pytest.mark.slow
def test_a_tournament_pairs_everyone_and_a_newcomer_changes_no_other_game():
    small, large = (
        analysis.tournament(names, 4, seed=1)
        for names in (["random", "greedy"], ["greedy", "beginner", "random"])
    )
    assert list(large.groupby(["first_player", "second_player"], observed=True).size()) == [2] * 6
    assert list(large[large.seed == small.seed[0]].checksum) == list(small.checksum)
    assert vn.recreate(large.iloc[-1]).outcome.result == large.result.iloc[-1]
    assert (large.winner == large.first_player).sum() == (large.result == "first").sum()


def test_a_tournament_seats_every_three_in_rotation():
    games = analysis.tournament(["random", "rush", "builder", "planner"], 3, seats=3, seed=1, max_rounds=1)
    assert len(games) == 12
    for column in ("first_player", "second_player", "third_player"):
        assert list(games[column].value_counts()) == [3] * 4
