import math
import re
import statistics

import pytest

from tests.support import act, run_ticks, shown_text
from venables import tirnoval
from venables.tirnoval.coach.judging import chance_of_capture
from venables.tirnoval.coach.playouts import outlook
from venables.tirnoval.engine.board import parse_tile
from venables.tirnoval.engine.game import course_of, rewind


def played(players, seed, rules=None, turns=40):
    game = tirnoval.Game(len(players), seed=seed, rules=rules)
    seated = dict(zip(game.colors, map(tirnoval.player, players), strict=True))
    while not game.outcome and len(game.history) < turns:
        game.decide() if game.decision.kind == "roll" else seated[game.decision.color].act(game)
    return game


def attacks_of(game):
    return [attack for turn in course_of(game).turns() if (attack := chance_of_capture(turn))]


def test_an_attack_has_its_odds_and_its_result_and_no_verdict_before_it_is_over():
    game = tirnoval.Game(dice="hand")
    game.decide("1D")
    assert (attacks_of(game), tirnoval.review(game).verdict.isna().all()) == ([], True)
    game.decide(1)
    while game.decision.color == "green":
        game.decide()
    assert attacks_of(game) == [(4 / 6, False)]
    assert list(tirnoval.review(game).verdict) == ["good"]  # it is the tutorial's opening


def test_an_army_left_behind_is_marked_and_the_hopeless_attack_is_no_detour():
    marbles = {"4F": "G" * 12, "2C": "", "3D": "", "4C": ""}
    game = tirnoval.Game(["green"], tokens={"green": "4F"}, marbles=marbles, seed=1)
    game.play("5C", roll=6, carry=0)
    game.play("6", roll=6)
    carried, center = tirnoval.review(game).itertuples()
    assert (carried.reason, carried.better, center.reason) == ("army left behind", "14", "long odds")
    assert carried.lost == 2  # back for the army, and forward again
    assert "the center cannot capture" in center.comment


def test_a_sure_step_beside_the_better_tile_costs_at_most_a_turn():
    marbles = {"4F": "G" * 12, "4E": "", "2C": "", "3D": "", "4C": ""}
    game = tirnoval.Game(["green"], tokens={"green": "4F"}, marbles=marbles, seed=1)
    state = course_of(game).state
    aside, onward = (outlook(state, parse_tile(tile)).turns for tile in ("4E", "5C"))
    assert aside - onward == pytest.approx(1)


@pytest.mark.slow
def test_an_outlook_agrees_with_plain_playouts():
    turns = []
    for seed in range(150):
        game = tirnoval.Game(1, seed=seed)
        game.decide("1E")
        while not game.outcome:
            game.decide() if game.decision.kind == "roll" else tirnoval.player("planner").act(game)
        turns.append(len(game.history))
    expected = outlook(course_of(tirnoval.Game(1)).state, parse_tile("1E")).turns
    assert abs(expected - statistics.mean(turns)) < 4 * statistics.stdev(turns) / math.sqrt(len(turns))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [None, tirnoval.Rules(duels=True, defense=True, supply=True)])
def test_the_planner_is_never_marked_and_every_claim_of_a_comment_holds(rules):
    game = played(["planner", "random"], 1, rules)
    review = tirnoval.review(game)
    assert set(review.query("verdict != 'good'").side) == {"red"}
    for row, turn in zip(review.itertuples(), course_of(game).turns(), strict=True):
        before, made = game.copy(), game.history[row.turn - 1].choices
        steps = course_of(game).steps
        rewind(before, steps.index(next(step for step in turn if step.before.phase == "target")))
        marbles, letter = before.position.marbles, row.side[0].upper()
        for tile, words in re.findall(r"(\d[A-T]|the center) (is sure|cannot|captures with \d)", row.comment):
            rolls = {"is sure": 6, "cannot": 0}.get(words, words[-1])
            assert before.odds("6" if tile == "the center" else tile) * 6 == int(rolls)
        for number in re.findall(r"recruits (\d+)", row.comment):
            assert marbles[made["target"]].count(letter) == int(number)
        for number in re.findall(r"and carries (\d+)", row.comment):
            assert made["carry"] == int(number)
        gaps = [float(b) - float(a) for a, b in re.findall(r"in ([\d.]+) turns, not (\d+\.\d)", row.comment)]
        assert max(gaps, default=0) == pytest.approx(row.lost, abs=0.11)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [None, tirnoval.Rules(duels="send_home", defense=True)])
def test_captures_come_as_often_as_the_chances_say(rules):
    attacks = [attack for seed in range(2) for attack in attacks_of(played(["builder"] * 3, seed, rules))]
    assert all(captured == bool(chance) for chance, captured in attacks if chance in (0, 1))
    spread = math.sqrt(sum(chance * (1 - chance) for chance, _ in attacks))
    assert abs(sum(captured - chance for chance, captured in attacks)) < 3 * spread


@pytest.mark.slow
def test_a_replay_goes_to_each_slip_and_marks_both_tiles():
    game = played(["planner", "random"], 1, turns=11)
    slip = tirnoval.review(game).query("reason == 'detour'").iloc[0]
    widget = tirnoval.replay(game)
    assert "where the odds gave" not in shown_text(widget)
    act(widget, "review")
    assert "where the odds gave" in run_ticks(widget)
    assert slip.comment in act(widget, "seek", course_of(game).turn_ends()[slip.turn - 1])
    assert re.findall(r">([?!])</text>", widget._html) == ["?", "!"]
