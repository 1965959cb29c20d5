"""The built-in levels. A widget and a simulation ask the same kernel function for a turn."""

import re
import threading
from dataclasses import dataclass
from typing import Self

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.kernel.levels import LEVELS, RANDOM, Recipe
from venables.classic.kernel.loader import kernel
from venables.common import checks
from venables.common.runs.players import BuiltIn, drawer_from
from venables.common.runs.seeds import Stream, below
from venables.errors import VenablesError

MAX_NODES = 5_000_000

_TUNED = re.compile(r"\s*(\w+)\s*\(\s*nodes\s*=\s*([0-9]{1,12})\s*\)\s*", re.IGNORECASE)
_thread = threading.local()


@dataclass(frozen=True, repr=False)
class Level(BuiltIn):
    name: str
    traits: int
    nodes: int

    @classmethod
    def named(cls, name: str, nodes: int | None = None) -> Self:
        if tuned := _TUNED.fullmatch(name):
            name, nodes = tuned[1], int(tuned[2]) if nodes is None else nodes
        name = checks.choice("player", name, LEVELS)
        traits, usual = LEVELS[name]
        if nodes is None:
            return cls(name, traits, usual)
        if traits == RANDOM:
            raise VenablesError(f"{name} does not search, so it takes no nodes=.")
        nodes = checks.integer("nodes", nodes, 1, MAX_NODES)
        return cls(name if nodes == usual else f"{name}(nodes={nodes})", traits, nodes)

    def plan(self, game: Game, stream: Stream) -> list[Move]:
        """The next moves, within this turn."""
        return self._plan(game, stream.at(len(game.history)))

    def _plan(self, game: Game, draw: int) -> list[Move]:
        legal = game.legal_moves()
        if not legal:
            raise VenablesError(f"{self.name} cannot move: the game is over.")
        if self.traits == RANDOM:
            return [legal[below(draw, len(legal))]]
        return kernel().plan_turn(game, Recipe(self.traits, self.nodes), draw)

    def __call__(self, game: Game, rng: object) -> Move:
        checks.instance("game", game, Game)
        draw = drawer_from(rng)
        # Keeps to a plan while the game follows it: thinking afresh at every step could wander.
        plans = vars(_thread).setdefault("plans", {})
        origin, began, line = plans.get(self, (None, 0, []))
        since = game.history[began:]
        if (
            0 < len(since) < len(line)
            and since[0].before is origin
            and [result.move for result in since] == line[: len(since)]
        ):
            return Move(line[len(since)])
        line = self._plan(game, draw())
        plans[self] = game.position, len(game.history), line
        return Move(line[0])
