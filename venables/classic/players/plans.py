"""A level plans a whole turn, but `player(game, rng)` answers with one move. The rest of the turn waits here.

To think afresh at every move would be slow, and could walk the cursor in a circle. A player object cannot
keep the plan, since `vn.player("greedy")(game, rng)` makes a new one for each move.
"""

import threading
from collections.abc import Callable
from typing import NamedTuple

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position


class _Plan(NamedTuple):
    """`line` was planned at `origin`, when so many moves had been made."""

    origin: Position
    moves_before: int
    line: list[Move]

    def next_move(self, game: Game) -> Move | None:
        """None, unless the game has followed the plan and some of it is left."""
        since = game.history[self.moves_before :]
        if not 0 < len(since) < len(self.line) or since[0].before is not self.origin:
            return None
        has_followed = [result.move for result in since] == self.line[: len(since)]
        return self.line[len(since)] if has_followed else None


class PlanKeeper(threading.local):
    """Each player's latest plan. Every thread has its own."""

    def __init__(self) -> None:
        self._plans: dict[str, _Plan] = {}

    def next_move(self, player: str, game: Game, think: Callable[[], list[Move]]) -> Move:
        """The next move of the player's plan, or else the first of a new one."""
        if (plan := self._plans.get(player)) and (move := plan.next_move(game)):
            return move
        self._plans[player] = plan = _Plan(game.position, len(game.history), think())
        return plan.line[0]


KEPT_PLANS = PlanKeeper()
