import math

import pytest

from tests.support import act, run_ticks, shown_text
from venables import tirnoval
from venables.tirnoval.coach.judging import attack_steps, review_attack
from venables.tirnoval.engine.game import course_of


def played(players, seed, rules=None):
    game = tirnoval.Game(len(players), seed=seed, rules=rules)
    seated = dict(zip(game.colors, map(tirnoval.player, players), strict=True))
    while not game.outcome and len(game.history) < 40:
        game.decide() if game.decision.kind == "roll" else seated[game.decision.color].act(game)
    return game


def attacks_of(game):
    return [review_attack(course_of(game), step) for step in attack_steps(course_of(game))]


def test_an_attack_has_its_odds_and_its_result():
    game = tirnoval.Game(dice="hand")
    game.decide("1D")
    assert attacks_of(game)[0].captured is None
    game.decide(1)
    while game.decision.color == "green":
        game.decide()
    (attack,) = attacks_of(game)
    assert (attack.color, attack.tile, attack.chance, attack.captured) == ("green", "1D", 4 / 6, False)


@pytest.mark.slow
def test_the_planner_takes_fewer_detours_than_a_random_player():
    attacks = [attack for seed in range(2) for attack in attacks_of(played(["planner", "random"], seed))]
    detours = [attack.color for attack in attacks if attack.is_detour]
    assert detours.count("red") > 1.5 * detours.count("green")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [None, tirnoval.Rules(duels="send_home", defense=True)])
def test_captures_come_as_often_as_the_chances_say(rules):
    attacks = [attack for seed in range(2) for attack in attacks_of(played(["builder"] * 3, seed, rules))]
    assert all(attack.captured for attack in attacks if attack.chance == 1)
    assert not any(attack.captured for attack in attacks if attack.chance == 0)
    spread = math.sqrt(sum(attack.chance * (1 - attack.chance) for attack in attacks))
    assert abs(sum(attack.captured - attack.chance for attack in attacks)) < 3 * spread


@pytest.mark.slow
def test_a_replay_goes_to_each_detour_and_names_the_better_tile():
    game = played(["planner", "random"], 1)
    detour = next(attack for attack in attacks_of(game) if attack.is_detour and attack.step)
    widget = tirnoval.replay(game)
    assert "where the odds gave" not in shown_text(widget)
    act(widget, "review")
    assert "where the odds gave" in run_ticks(widget)
    assert widget.step == 0
    assert f"By way of {detour.best_tile}, a win" in act(widget, "next_miss")
    assert widget.step == detour.step
