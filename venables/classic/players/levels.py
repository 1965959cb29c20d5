"""The built-in levels. A widget and a simulation ask the same kernel function for a turn."""

import threading
from dataclasses import dataclass

import numpy as np

from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES, Move
from venables.classic.kernel import layout, levels
from venables.classic.kernel.loader import kernel
from venables.common import checks
from venables.common.runs.seeds import Stream, below
from venables.errors import VenablesError

# For each name, the kernel's number for it and its budget in nodes a turn.
LEVELS = {
    "random": (levels.RANDOM, 0),
    "beginner": (levels.BEGINNER, 200),
    "greedy": (levels.GREEDY, 2_000),
    "planner": (levels.PLANNER, 1_000),
    "expert": (levels.EXPERT, 40_000),
}
MAX_NODES = 5_000_000

_thread = threading.local()


@dataclass(frozen=True, repr=False)
class Level:
    """A built-in player. It can also be called like a user's own: `level(game, rng)` gives a move."""

    level: str
    nodes: int

    @property
    def name(self) -> str:
        """What results call this player; `player` reads it back."""
        return self.level if self.nodes == LEVELS[self.level][1] else f"{self.level}(nodes={self.nodes})"

    @property
    def number(self) -> int:
        return LEVELS[self.level][0]

    def plan(self, game: Game, stream: Stream) -> list[Move]:
        """The next moves, within this turn."""
        return self._plan(game, stream.at(len(game.history)))

    def _plan(self, game: Game, draw: int) -> list[Move]:
        legal = game.legal_moves()
        if not legal:
            raise VenablesError(f"{self.name} cannot move: the game is over.")
        if self.number == levels.RANDOM:
            return [legal[below(draw, len(legal))]]
        arenas = layout.new_arena(game.rules, game.position)
        space, states = layout.new_workspace(self.nodes, arenas), layout.new_state(game.position)
        line = kernel().plan_turn(arenas, space, states, self.number, self.nodes, layout.signed(draw))
        return [MOVES[index] for index in space.lines[line, : space.line_lengths[line]]]

    def __call__(self, game: Game, rng: np.random.Generator) -> Move:
        checks.instance("game", game, Game)
        checks.instance("rng", rng, np.random.Generator, "Try numpy.random.default_rng(seed).")
        # Keeps to a plan while the game follows it: thinking afresh at every step could wander.
        plans = vars(_thread).setdefault("plans", {})
        origin, began, line = plans.get(self, (None, 0, []))
        since = game.history[began:]
        if (
            0 < len(since) < len(line)
            and since[0].before is origin
            and [r.move for r in since] == line[: len(since)]
        ):
            return Move(line[len(since)])
        line = self._plan(game, int(rng.integers(2**64, dtype=np.uint64)))
        plans[self] = game.position, len(game.history), line
        return Move(line[0])

    def __repr__(self) -> str:
        return f"<Player {self.name}>"
