"""The chances between people. `benchmarks/people.py` measures them on many more games."""

from itertools import product

import numpy as np
import pytest

import venables as vn
from data.fit_chances import MODELS, logistic_fit, sampled_turns
from tests.support import VARIANTS, constructed
from venables.classic.coach.chances import chances, count_of, expected_score
from venables.classic.coach.exchanges import Count
from venables.classic.engine.game import replayed
from venables.classic.engine.search import TurnSearch


def chances_in(game):
    return chances(game.position, game.rules)


def test_the_expected_score_rises_with_own_pieces_and_falls_with_enemies():
    for own, enemies in product(range(1, 17), repeat=2):
        score, fewer, more = (
            expected_score(Count(own - a, enemies - b)) for a, b in ((0, 0), (1, 0), (0, 1))
        )
        assert 0 <= fewer < score < more <= 1
        assert score + expected_score(Count(enemies, own)) == pytest.approx(1)


def test_under_a_minimum_team_a_side_at_the_minimum_can_still_win():
    game = constructed("a1,c1", "f8,g8,h8", rules=vn.Rules(min_pieces=2))
    assert 0.01 < chances_in(game).win < chances_in(game).loss
    assert (expected_score(Count(5, 3, 4)), expected_score(Count(3, 2, 4))) == (1, 0.5)


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.slow
def test_only_the_rules_make_a_result_certain(rules):
    row = vn.simulate(1, players=("casual", "sharp"), rules=rules, seed=3).iloc[0]
    game = vn.recreate(row)
    for position in (result.before for result in game.history):  # in mid-turn too
        stated, (own, enemies, _) = chances(position, rules), count_of(position, rules)
        assert sum(stated) == pytest.approx(1)
        assert (stated.win == 0, stated.loss == 0, stated.draw == 0) == (own == 1, enemies == 1, False)
        assert 0 < stated.score < 1
    mover = game.position.to_move
    assert chances_in(game) == tuple(row.result == result for result in (mover, mover.other, "draw"))


def test_the_largest_lead_is_not_certain():
    many = ",".join(file + rank for file in "abcdefgh" for rank in "12")
    assert 0.99 < chances_in(constructed(many, "g8,h8")).score < 1
    assert 0 < chances_in(constructed("g8,h8", many)).score < 0.01


@pytest.mark.slow
def test_a_capture_counts_for_more_as_the_cursor_nears_it():
    game = next(
        game
        for game in (vn.Game.new(seed=seed) for seed in range(100))
        if [len(line.moves) for line in TurnSearch(game, 500, 5) if line.effect.captured] == [5]
    )
    nearer = replayed(game.copy(), vn.shortest_capture(game)[:-1])
    assert chances_in(nearer).score > chances_in(game).score + 0.03


def test_the_fit_finds_the_odds_of_a_plain_tally():
    rows, outcomes = [[1, 0]] * 4_000 + [[0, 1]] * 5_000, [1, 1, 1, 0] * 1_000 + [1, 0, 0, 0, 0] * 1_000
    assert logistic_fit(rows, outcomes) == pytest.approx([np.log(3), np.log(1 / 4)], abs=0.001)


@pytest.mark.slow
def test_on_unseen_games_they_come_true_and_beat_counting_the_pieces():
    samples = [
        (turn[0].before, score) for level in MODELS for turn, score in sampled_turns(level, 120, seed=5)
    ]
    scores = np.array([score for _, score in samples])
    stated = np.array([chances(position, vn.Rules()).score for position, _ in samples])
    counted = np.array([expected_score(count_of(position, vn.Rules())) for position, _ in samples])
    assert np.mean((stated - scores) ** 2) < np.mean((counted - scores) ** 2)
    for fifth in range(5):
        within = (stated * 5).astype(int) == fifth
        assert scores[within].mean() == pytest.approx(stated[within].mean(), abs=0.08)
