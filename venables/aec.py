"""Venables for reinforcement learning, in PettingZoo and Gymnasium. It needs the extra `pettingzoo`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from venables.classic.engine.board import COLORS, coordinates
from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES, Move, cell
from venables.classic.engine.opening import deal
from venables.classic.engine.position import TurnSoFar
from venables.classic.engine.rulebook import moves_left
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side
from venables.classic.kernel.levels import MAX_MOVES, MAX_TURNS
from venables.classic.players.lookup import ROSTER, Player
from venables.classic.players.own import MAX_TURN_LENGTH
from venables.common import checks
from venables.common.options import resolve_rules
from venables.common.runs import seeds
from venables.common.runs.players import PlayerLike
from venables.common.signatures import plain_signature
from venables.errors import VenablesError

__all__ = ["env", "gym_env", "player"]

Observation = dict[str, NDArray[np.int8]]

_SIDES = {"player_0": Side.FIRST, "player_1": Side.SECOND}
_AGENTS = {side: agent for agent, side in _SIDES.items()}
# The planes after the five colors.
_OWN, _ENEMY, _OWN_CURSOR, _ENEMY_CURSOR, _TO_MOVE, _TRAILS = range(5, 11)
# In a trail's plane: where the piece has been, and where it is.
_LEFT, _STANDING = 1, 2


@plain_signature
def env(
    *,
    rules: Rules | None = None,
    max_turns: int = MAX_TURNS,
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
) -> Any:
    """A new environment. An agent acts once for each move, so several times in a row within a turn.

    One that makes 5,000 moves without ending its turn loses, as in a tournament.

    Args:
        rules: The variant to play; the standard game by default.
        max_turns: The turns after which a game is truncated.
        max_moves: The moves after which a game is truncated.
        render_mode: With "ansi", `render()` gives the position's line. With "human", that line is printed
            at each reset and step.

    Example:
        >>> from venables import aec
        >>> env = aec.env()
        >>> env.reset(seed=17)
        >>> observation, reward, terminated, truncated, info = env.last()
        >>> env.step(observation["action_mask"].argmax())
    """
    return OrderEnforcingWrapper(_Environment(resolve_rules(Rules, rules), max_turns, max_moves, render_mode))


@plain_signature
def gym_env(
    opponent: PlayerLike = "casual",
    *,
    rules: Rules | None = None,
    max_turns: int = MAX_TURNS,
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
) -> Any:
    """A Gymnasium environment in which one agent plays against an opponent, on a side drawn for each game.

    Observations, actions and rewards are those of `env`, and `action_masks()` gives the mask alone.
    An action outside the mask loses the game, as in a tournament. So does an endless turn, or walking the
    cursor about until `max_moves` is reached.

    Args:
        opponent: A level's name, or a player of your own, such as one from `aec.player`.
        rules: The variant to play; the standard game by default.
        max_turns: The turns after which a game is truncated.
        max_moves: The moves after which a game is truncated.
        render_mode: "ansi" or "human", as for `env`.

    Example:
        >>> from venables import aec
        >>> env = aec.gym_env("random")
        >>> observation, info = env.reset(seed=17)
        >>> observation, reward, terminated, truncated, info = env.step(observation["action_mask"].argmax())
    """
    table = _Environment(resolve_rules(Rules, rules), max_turns, max_moves, render_mode)
    environment = _AgainstOpponent(table, ROSTER.player(opponent))
    options = {"opponent": opponent, "rules": rules, "max_turns": max_turns, "max_moves": max_moves}
    environment.spec = EnvSpec(
        "Venables-v0", f"{__name__}:gym_env", kwargs={**options, "render_mode": render_mode}
    )
    return environment


@plain_signature
def player(policy: Callable[[Observation], Any], *, name: str | None = None) -> Player:
    """A player that shows `policy` what the environments would, and makes the move that it chooses.

    A policy that always gives the same answer may walk its cursor in a circle, so let it draw its action.

    Args:
        policy: A function from an observation, with its `action_mask`, to an action.
        name: What results call the player. By default, the function's name.

    Example:
        >>> from venables import aec
        >>> play = aec.player(lambda observation: observation["action_mask"].argmax())
        >>> play(vn.Game.new(seed=17), None)
        Move.GB
    """
    if not callable(policy):
        raise VenablesError(f"A policy is a function of an observation, not {checks.shown(policy)}.")
    return ROSTER.player(_Policy(policy), name or getattr(policy, "__name__", "policy").strip("<>"))


@dataclass(frozen=True, eq=False)
class _Policy:
    choose: Callable[[Observation], Any]

    def __call__(self, game: Game, rng: object) -> Move:
        checks.instance("game", game, Game)
        return _move_of(self.choose(_observation(game, game.position.to_move)))


def _observation(game: Game, side: Side) -> Observation:
    position, rules = game.position, game.rules
    house = _house_planes(position.turn, rules)
    planes = np.zeros((8, 8, _TRAILS + rules.pieces + len(house)), np.int8)

    def mark(square: str, plane: int, value: int = 1) -> None:
        file, rank = coordinates(square)
        planes[rank, file, plane] = value

    for square, color in position.board.items():
        mark(square, COLORS.index(color))
    for team, plane, cursor_plane in ((side, _OWN, _OWN_CURSOR), (side.other, _ENEMY, _ENEMY_CURSOR)):
        planes[(*cell(position.cursors.of(team)), cursor_plane)] = 1
        for square in position.pieces.of(team):
            mark(square, plane)
    planes[:, :, _TO_MOVE] = position.to_move is side
    for plane, trail in enumerate(position.trails, start=_TRAILS):
        for square in trail:
            mark(square, plane, _STANDING if square == trail[-1] else _LEFT)
    planes[:, :, _TRAILS + rules.pieces :] = house
    legal = game.legal_moves() if position.to_move is side else ()
    return {"observation": planes, "action_mask": np.array([move in legal for move in MOVES], np.int8)}


def _house_planes(turn: TurnSoFar, rules: Rules) -> list[int]:
    """What fills each: the moves left under a turn limit, and whether this is the quiet first turn."""
    left = moves_left(turn, rules)
    return ([left] if left else []) + ([turn.is_quiet] if rules.quiet_opening else [])


def _move_of(action: object) -> Move:
    if getattr(action, "ndim", None) == 0:  # as a policy's argmax may give
        action = action.item()  # type: ignore[attr-defined]
    return MOVES[checks.integer("action", action, 0, len(MOVES) - 1)]


def _is_stalling(game: Game) -> bool:
    """No walk to a cell takes as many moves as there are cells."""
    latest = game.history[-len(MOVES) :]
    return len(latest) == len(MOVES) and not any(move.steps or move.ends_turn for move in latest)


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "venables_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, max_turns: int, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        self.rules, self.possible_agents = rules, list(_SIDES)
        self.render_mode = render_mode and checks.choice(
            "render mode", render_mode, self.metadata["render_modes"]
        )
        self._max_turns = checks.integer("max_turns", max_turns, 1)
        self._max_moves = checks.integer("max_moves", max_moves, 1)
        self._seed, self._number = seeds.resolve(None), -1
        # The planes that house rules need come last, each with the most that it can hold.
        highest = [_STANDING] * (_TRAILS + rules.pieces) + _house_planes(TurnSoFar(0, is_quiet=True), rules)
        shape = (8, 8, len(highest))
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in _SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, np.full(shape, highest, np.int8), shape, np.int8),
                action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
            )
            for agent in _SIDES
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With a seed, its first opening; without, the next one."""
        if seed is None:
            self._number += 1
        else:
            self._seed, self._number = seeds.resolve(seed), 0
        self.game = Game(deal(self._seed, self._number, self.rules), rules=self.rules)
        self._turns = self._moves = self._moves_in_turn = 0
        self.agents, self.agent_selection = list(_SIDES), "player_0"
        self.rewards, self._cumulative_rewards = dict.fromkeys(_SIDES, 0), dict.fromkeys(_SIDES, 0)
        self.terminations, self.truncations = dict.fromkeys(_SIDES, False), dict.fromkeys(_SIDES, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in _SIDES}
        self._show()

    def observe(self, agent: str) -> Observation:
        return _observation(self.game, _SIDES[agent])

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._moves_in_turn += 1
        if self.game.play(_move_of(action)).ends_turn:
            self._turns, self._moves_in_turn = self._turns + 1, 0
        self._moves += 1
        if outcome := self.game.outcome:
            self._end(outcome.result, outcome.points)
        elif self._moves_in_turn >= MAX_TURN_LENGTH:
            self.forfeit(agent, "endless")
        elif self._turns >= self._max_turns or self._moves >= self._max_moves:
            self.truncations = dict.fromkeys(_SIDES, True)
        self.agent_selection = _AGENTS[self.game.position.to_move]
        self._show()

    def _end(self, result: str, points: int) -> None:
        for name, side in _SIDES.items():
            if result != "draw":
                self.rewards[name] = 1 if result == side else -1
            self.terminations[name], self.truncations[name] = True, False
            self.infos[name] = {"points": points if result == side else 0}
        self._accumulate_rewards()

    def forfeit(self, agent: str, reason: str) -> None:
        self._end(_SIDES[agent].other, 0)
        self.infos[agent][reason] = True

    def render(self) -> str | None:
        self._show()
        return str(self.game.position) if self.render_mode == "ansi" else None

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self.game.position)

    def close(self) -> None:
        """There is nothing to release."""


class _AgainstOpponent(gymnasium.Env):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi", "human"], "render_fps": 4}

    def __init__(self, table: _Environment, opponent: Player) -> None:
        self._table, self._opponent, self.render_mode = table, opponent, table.render_mode
        self._agent, self._is_running = "player_0", False
        self.action_space = table.action_space(self._agent)
        self.observation_space = table.observation_space(self._agent)

    @property
    def game(self) -> Game:
        return self._table.game

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._table.reset(seed)
        self._agent = self._table.possible_agents[self.np_random.integers(2)]
        self._stream = seeds.Stream(int(self.np_random.integers(2**63)), 0, seeds.PLAY)
        self._let_opponent_play()
        if self._is_over():  # in the opponent's first turn
            return self.reset()
        self._is_running = True
        return self._table.observe(self._agent), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        table, agent = self._table, self._agent
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("No game is under way. Call reset() first.")
        if _move_of(action) in self.game.legal_moves():
            table.step(action)
        else:
            table.forfeit(agent, "illegal")
        if table.truncations[agent] and _is_stalling(self.game):
            table.forfeit(agent, "endless")
        self._let_opponent_play()
        self._is_running = not self._is_over()
        ending = table.terminations[agent], table.truncations[agent]
        return table.observe(agent), float(table.rewards[agent]), *ending, dict(table.infos[agent])

    def action_masks(self) -> NDArray[np.bool_]:
        return self._table.observe(self._agent)["action_mask"].astype(bool)

    def render(self) -> str | None:
        return self._table.render()

    def _is_over(self) -> bool:
        return bool(self._table.terminations[self._agent] or self._table.truncations[self._agent])

    def _let_opponent_play(self) -> None:
        while self._table.agent_selection != self._agent and not self._is_over():
            for move in self._opponent.plan(self.game, self._stream):
                if not self._is_over():
                    self._table.step(MOVES.index(move))
