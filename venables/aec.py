"""Venables as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from venables.classic.engine.board import COLORS, coordinates
from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES, cell
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side
from venables.classic.kernel.levels import MAX_MOVES, MAX_TURNS
from venables.common import checks
from venables.common.options import resolve_rules
from venables.common.runs import seeds
from venables.common.signatures import plain_signature

__all__ = ["env"]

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
        self._shape = (8, 8, _TRAILS + rules.pieces)
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in _SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _STANDING, self._shape, np.int8),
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
        self._turns = self._moves = 0
        self.agents, self.agent_selection = list(_SIDES), "player_0"
        self.rewards, self._cumulative_rewards = dict.fromkeys(_SIDES, 0), dict.fromkeys(_SIDES, 0)
        self.terminations, self.truncations = dict.fromkeys(_SIDES, False), dict.fromkeys(_SIDES, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in _SIDES}
        self._show()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        position, side = self.game.position, _SIDES[agent]
        planes = np.zeros(self._shape, np.int8)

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
        legal = self.game.legal_moves() if position.to_move is side else ()
        return {"observation": planes, "action_mask": np.array([move in legal for move in MOVES], np.int8)}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if isinstance(action, np.ndarray) and action.ndim == 0:  # as a policy's argmax may give
            action = action.item()
        if self.game.play(MOVES[checks.integer("action", action, 0, len(MOVES) - 1)]).ends_turn:
            self._turns += 1
        self._moves += 1
        if outcome := self.game.outcome:
            for name, side in _SIDES.items():
                won = outcome.result == side
                if outcome.result != "draw":
                    self.rewards[name] = 1 if won else -1
                self.terminations[name] = True
                self.infos[name] = {"points": outcome.points if won else 0}
            self._accumulate_rewards()
        elif self._turns >= self._max_turns or self._moves >= self._max_moves:
            self.truncations = dict.fromkeys(_SIDES, True)
        self.agent_selection = _AGENTS[self.game.position.to_move]
        self._show()

    def render(self) -> str | None:
        self._show()
        return str(self.game.position) if self.render_mode == "ansi" else None

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self.game.position)

    def close(self) -> None:
        """There is nothing to release."""
