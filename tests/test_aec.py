import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, render_test, seed_test

import venables as vn
from tests.support import random_game
from venables import aec

ACTIONS = list(vn.Move)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Observation:UserWarning")  # it has a list of the games that may use masks
@pytest.mark.parametrize("options", [{}, {"max_moves": 30}, {"rules": vn.Rules(pieces=2, icc_wraps=True)}])
def test_pettingzoos_own_tests(options):
    api_test(aec.env(**options), num_cycles=300)
    seed_test(lambda: aec.env(**options), num_cycles=100)


@pytest.mark.slow
def test_pettingzoos_render_test():
    render_test(aec.env)


def test_a_human_is_shown_each_position(capsys):
    env = aec.env(render_mode="human")
    env.reset(seed=17)
    env.step(ACTIONS.index("BY"))
    game = env.unwrapped.game
    assert capsys.readouterr().out.splitlines() == [str(game.start), str(game.position)]
    assert env.render() is None


def test_a_game_follows_the_engine_with_consecutive_moves_masks_and_trails():
    game, env = random_game(2, vn.Rules(pieces=4)), aec.env(rules=vn.Rules(pieces=4))
    env.reset(seed=2)
    for result in game.history:
        observation, *_ = env.last()
        assert env.agent_selection == f"player_{int(result.side == 'second')}"
        assert {ACTIONS[i] for i in np.flatnonzero(observation["action_mask"])} == set(
            vn.Game(result.before).legal_moves()
        )
        assert (observation["observation"][..., 10:] == 1).sum() == sum(
            len(trail) - 1 for trail in result.before.trails
        )
        env.step(ACTIONS.index(result.move))
    assert (all(env.terminations.values()), any(env.truncations.values())) == (True, False)
    assert (
        list(env.rewards.values())
        == {"first": [1, -1], "second": [-1, 1], "draw": [0, 0]}[game.outcome.result]
    )


def test_a_cut_off_is_a_truncation_and_an_illegal_action_raises():
    env = aec.env(max_moves=1)
    env.reset(seed=17)
    with pytest.raises(vn.IllegalMoveError):
        env.step(0)
    env.step(ACTIONS.index("BY"))
    assert env.last()[1:4] == (0, False, True)


@pytest.mark.parametrize("wrap", [int, np.int64, np.array, lambda index: np.array(index, np.int8)])
def test_any_action_that_the_space_contains_is_played(wrap):
    env, action = aec.env(), wrap(ACTIONS.index("BY"))
    env.reset(seed=17)
    assert env.action_space("player_0").contains(action)
    env.step(action)
    assert env.unwrapped.game.moves == ("BY",)


@pytest.mark.parametrize("action", [np.array(13.0), np.array([13]), np.array(25), "13", None])
def test_an_action_outside_the_space_is_refused(action):
    env = aec.env()
    env.reset(seed=17)
    with pytest.raises(vn.VenablesError, match="action must be a whole number from 0 to 24"):
        env.step(action)


def test_a_policy_sees_what_it_saw_in_training():
    rules, seen = vn.Rules(pieces=3, turn_limit=4, quiet_opening=True), []
    game, env = vn.Game.new(seed=2, rules=rules), aec.env(rules=rules)
    env.reset(seed=2)
    for move in random_game(2, rules).moves[:12]:
        play = aec.player(lambda observation, move=move: seen.append(observation) or ACTIONS.index(move))
        assert game.play(play(game, None)).move == move
        assert data_equivalence(seen[-1], env.last()[0])
        env.step(ACTIONS.index(move))


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check():
    check_env(aec.gym_env())
    check_env(aec.gym_env("random", rules=vn.Rules(turn_limit=4, quiet_opening=True)), skip_render_check=True)


@pytest.mark.slow
@pytest.mark.parametrize(("agent", "opponent", "due"), [("greedy", "random", 1), ("random", "greedy", -1)])
def test_an_episode_ends_with_the_agents_own_reward_on_either_side(agent, opponent, due):
    env, rng, sides = aec.gym_env(opponent), np.random.default_rng(1), set()
    for seed in (0, 1):
        observation, _ = env.reset(seed=seed)
        side, is_over = env.game.position.to_move, False
        while not is_over:
            assert env.game.position.to_move == side
            assert list(env.action_masks()) == list(observation["action_mask"])
            observation, reward, is_over, *_ = env.step(ACTIONS.index(vn.player(agent)(env.game, rng)))
        assert (reward, env.game.outcome.result == side) == (due, due > 0)
        sides.add(side)
    assert len(sides) == 2


def test_an_action_outside_the_mask_loses_the_episode():
    env = aec.gym_env("random")
    observation, _ = env.reset(seed=1)
    assert env.step(observation["action_mask"].argmin())[1:4] == (-1, True, False)
    with pytest.raises(ResetNeeded):
        env.step(observation["action_mask"].argmax())


def test_planes_are_added_only_for_the_house_rules_that_need_them():
    def first_look(**options):
        env = aec.env(rules=vn.Rules(**options))
        env.reset(seed=1)
        assert env.observation_space("player_0").contains(env.observe("player_0"))
        return env, env.observe("player_0")["observation"]

    _, standard = first_look()
    assert np.array_equal(first_look(min_pieces=3, same_color=False, sacrifices=False)[1], standard)
    env, planes = first_look(turn_limit=5, quiet_opening=True)
    assert np.array_equal(planes[:, :, :-2], standard)
    game = env.unwrapped.game
    env.step(
        list(vn.Move).index(next(move for move in game.legal_moves() if not game.preview(move).ends_turn))
    )
    assert (list(planes[3, 4, -2:]), list(env.observe("player_1")["observation"][3, 4, -2:])) == (
        [5, 1],
        [4, 1],
    )


def idle_action(game):
    previews = map(game.preview, game.legal_moves())
    return ACTIONS.index(next(it.move for it in previews if not (it.steps or it.ends_turn)))


@pytest.mark.parametrize(("max_moves", "due"), [(100_000, 50), (30, 30)])
def test_an_agent_that_stalls_loses(monkeypatch, max_moves, due):
    monkeypatch.setattr(aec, "MAX_TURN_LENGTH", 50)
    env = aec.gym_env("random", rules=vn.Rules(pieces=3), max_moves=max_moves)
    env.reset(seed=1)
    before = len(env.game.moves) if due == 50 else 0
    steps = [env.step(idle_action(env.game))[1:] for _ in range(before + due - len(env.game.moves))]
    assert steps[-1] == (-1, True, False, {"points": 0, "endless": True})


def test_an_endless_turn_loses_between_two_agents_too(monkeypatch):
    monkeypatch.setattr(aec, "MAX_TURN_LENGTH", 50)
    env = aec.env(rules=vn.Rules(pieces=3))
    env.reset(seed=1)
    for _ in range(50):
        env.step(idle_action(env.unwrapped.game))
    assert (env.rewards, all(env.terminations.values())) == ({"player_0": -1, "player_1": 1}, True)
