import pytest

import venables as vn
from tests.support import VARIANTS, mixed_rules, random_game, wanderer
from venables.classic.players import toolbox

pytestmark = pytest.mark.slow  # they need the compiled kernel


@pytest.mark.parametrize("rules", [*VARIANTS[::3], *map(mixed_rules, range(16))])
def test_the_kernel_gives_the_engines_answers_at_any_budget(rules, monkeypatch):
    cases = [
        (random_game(seed, rules, moves=7 * seed), nodes) for seed, nodes in enumerate((1, 7, 60, 400, 1_000))
    ]

    def answers():
        return [
            (vn.best_turns(game, count=40, nodes=nodes), vn.shortest_capture(game, nodes=nodes))
            for game, nodes in cases
        ]

    compiled = answers()
    monkeypatch.setattr(toolbox, "_kernel", lambda: None)
    assert compiled == answers()


@pytest.mark.parametrize("players", [("random", "random"), ("greedy", "beginner")])
def test_rollouts_are_the_games_of_simulate(players):
    game = random_game(2, moves=11)
    games = vn.simulate(200, players=players, start=game, seed=3)
    assert vn.rollouts(game, 200, players=players, seed=3)._asdict() == games.result.value_counts().to_dict()


def test_a_finished_game_rolls_out_to_its_result():
    assert vn.rollouts(vn.scenario("win").game(), 3, seed=1) == (3, 0, 0, 0)


def test_rollouts_refuse_a_function():
    with pytest.raises(vn.VenablesError, match="use simulate"):
        vn.rollouts(vn.Game.new(seed=1), players=(wanderer, "random"))
