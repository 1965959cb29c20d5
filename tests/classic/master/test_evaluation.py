"""The solver is held to the plain engine, which knows nothing of its tables and shortcuts."""

import random

import numpy as np
import pytest

import venables as vn
from tests.support import HOUSE_RULES, MID_TURN, played, random_game
from venables.classic.engine.board import SQUARES
from venables.classic.engine.game import split_turns
from venables.classic.engine.lines import Lines
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.kernel.levels import VALUE_SCALE
from venables.classic.master.curves import chances


def scattered(board_seed, seed, first, second, to_move=1, rules=None):
    rng, board = random.Random(seed), vn.Game.new(seed=board_seed, rules=rules).position.board
    squares, cursors = rng.sample(SQUARES, first + second), rng.choices(list(vn.Move), k=2)
    teams = ",".join(squares[:first]), ",".join(squares[first:])
    return vn.Game(" ".join([str(board), *teams, *cursors, str(to_move)]), rules=rules)


def successors(game):
    """The game after each way to end the turn."""
    lines, seen = Lines(game.position, game.rules, 10**6), set()
    for moves, effect in lines:
        ending = tuple(trail[-1] for trail in effect.trails), moves[-1]
        if effect.reason not in TURN_GOES_ON and ending not in seen:
            seen.add(ending)
            yield played(vn.Game(game.position, rules=game.rules), moves)


def wins_within(game, side, turns):
    if game.outcome:
        return game.outcome.result == side
    if not turns:
        return False
    if game.position.to_move == side:
        return any(wins_within(after, side, turns - 1) for after in successors(game))
    return all(wins_within(after, side, turns) for after in successors(game))


def turns_to_win(game):
    solution = vn.solve(game)
    assert solution.result != "second"
    return solution.turns if solution.result == "first" else float("inf")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"icc_wraps": True}, {"same_color": False}, {"sacrifices": False}])
def test_two_against_one_agrees_with_the_engine_turn_by_turn(options):
    """If each position's count follows from those one turn later, all of them are right."""
    counts = set()
    for seed in range(10):
        game = scattered(5, seed, 2, 1, to_move=1 + seed % 2, rules=vn.Rules(**options))
        onward = [turns_to_win(after) for after in successors(game)]
        expected = max(onward) if seed % 2 else 1 + min(onward)
        assert turns_to_win(game) == expected
        counts.add(expected)
    assert {1, 2, 3} <= counts


@pytest.mark.slow
@pytest.mark.parametrize("teams", [(2, 1), (2, 2)])
def test_a_proven_win_has_its_line_and_is_the_fastest(teams):
    proven = 0
    for seed in range(14):
        game = scattered(5, seed, *teams)
        solution = vn.solve(game, nodes=3_000)
        if solution is None or solution.result == "draw":
            continue
        finished = played(game.copy(), solution.moves)
        own_turns = [turn for turn in split_turns(finished.history) if turn[0].side == solution.result]
        assert (finished.outcome.result, len(own_turns)) == (solution.result, solution.turns)
        if solution.result == "first" and solution.turns == 2 and proven < 2:
            after_one = played(game.copy(), [result.move for result in own_turns[0]])
            assert wins_within(after_one, "first", 1)
            assert not wins_within(game, "first", 1)
            proven += 1
    assert proven


@pytest.mark.slow
def test_a_small_budget_gives_no_answer_rather_than_another():
    answers = []
    for seed in range(30):
        game = scattered(6, seed, 2, 2)
        hasty, thorough = vn.solve(game, nodes=3_000), vn.solve(game, nodes=200_000)
        answers.append((hasty is None, thorough is None))
        if hasty:
            assert (hasty.result, hasty.turns) == (thorough.result, thorough.turns)
    assert {(True, False), (False, False)} <= set(answers)


@pytest.mark.slow
def test_the_solver_and_master_keep_to_a_quiet_opening():
    rules, slowed = vn.Rules(quiet_opening=True), 0
    for seed in range(8):
        later = scattered(5, seed, 2, 1, rules=rules)
        game = vn.Game(f"{later.position} 0q", rules=rules)
        assert turns_to_win(game) == 1 + min(turns_to_win(after) for after in successors(game))
        slowed += turns_to_win(later) == 1
    assert slowed
    games = vn.simulate(4, players=("master(nodes=5000)", "greedy"), rules=rules, seed=1, max_turns=1)
    assert (games.first_captures.sum(), games.turns.sum()) == (0, 4)


@pytest.mark.parametrize("option", ["turn_limit", "min_pieces", "same_square"])
def test_what_master_cannot_play_is_refused_by_name(option):
    rules = vn.Rules(**{option: HOUSE_RULES[option]})
    game = random_game(1, rules, moves=9)
    for refused in (
        lambda: vn.solve(game),
        lambda: vn.evaluate(game),
        lambda: vn.review(game, nodes=1_000),
        lambda: vn.player("master")(game, np.random.default_rng(1)),
        lambda: vn.rollouts(game, players=("master", "master")),
        lambda: vn.simulate(1, players=("master", "random"), rules=rules),
        lambda: vn.play(opponent="master", rules=rules),
    ):
        with pytest.raises(vn.VenablesError, match=f"house rule {option}="):
            refused()


def test_a_finished_game_is_its_own_answer():
    game = vn.scenario("draw").game()
    assert (vn.solve(game).result, vn.evaluate(game).draw, vn.evaluate(game).moves) == ("draw", 1, ())


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [vn.Game(MID_TURN), *(random_game(seed, moves=9 * seed) for seed in range(5))]
)
def test_the_chances_add_up_and_the_best_turn_is_a_whole_turn(game):
    before, chances = game.moves, vn.evaluate(game, nodes=10_000)
    assert chances.first + chances.second + chances.draw == pytest.approx(1)
    assert game.moves == before
    turn = played(game.copy(), chances.moves).history[len(before) :]
    assert [result.ends_turn for result in turn] == [False] * (len(turn) - 1) + [True]


@pytest.mark.slow
def test_more_pieces_mean_better_chances():
    ahead, behind = (vn.evaluate(scattered(1, 1, *teams), nodes=10_000) for teams in ((8, 4), (4, 8)))
    assert ahead.first > 0.9 > 0.3 > behind.first


@pytest.mark.slow
def test_the_review_blames_the_turn_that_threw_a_win_away():
    game = vn.tutorial(exercise=13).game
    throwaways = [after for after in successors(game) if after.outcome and after.outcome.result == "draw"]
    row = vn.review(throwaways[0], nodes=200_000).iloc[0]
    assert (row.before, row.after, row.verdict) == (1, 0.5, "blunder")
    assert played(game, row.better).outcome.result == "first"


@pytest.mark.slow
def test_the_review_finds_fault_with_the_weaker_player():
    game = vn.recreate(vn.simulate(1, players=("beginner", "master"), seed=4).iloc[0])
    table = vn.review(game, nodes=200_000)
    assert " ".join(table.line) == " ".join(game.moves)
    assert table.lost[table.side == "first"].sum() > 0.2 > table.lost[table.side == "second"].sum()
    assert list(table.better.isna()) == list(table.verdict == "good")


def test_more_value_never_means_a_smaller_chance_to_win():
    for own, enemies in ((2, 2), (3, 5), (8, 8), (16, 16)):
        wins = [chances(step * VALUE_SCALE // 4, own, enemies)[0] for step in range(-40, 41) if step]
        assert wins == sorted(wins)
        assert (round(wins[0], 2), round(wins[-1], 2)) == (0, 1)


def test_a_draw_that_the_search_found_is_called_likely_but_a_level_opening_is_not():
    assert chances(0, 3, 3)[2] > 0.9
    assert chances(0, 8, 8)[2] < 0.1
