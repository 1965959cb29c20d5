"""The built-in levels. Widgets and simulations ask the kernel for a turn; a browser asks `plain`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Self

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.rules import Rules
from venables.classic.kernel import loader
from venables.classic.kernel.levels import (
    DEEP,
    FALLIBLE,
    GRABS,
    LEVELS,
    LOOKS_AHEAD,
    RANDOM,
    SEARCHES,
    SHORT_SIGHTED,
    Recipe,
    lapses_of,
)
from venables.classic.players import plain
from venables.classic.players.plans import KEPT_PLANS
from venables.classic.players.refusals import check_master_plays, master_plays
from venables.common import checks
from venables.common.runs.players import BuiltIn, drawer_from
from venables.common.runs.seeds import Stream, below
from venables.errors import VenablesError

MAX_NODES = 5_000_000
# A record or a link may name any budget, and nothing can interrupt Python in a browser.
MAX_BROWSER_NODES = 15_000

_TUNED = re.compile(r"\s*(\w+)\s*\(\s*nodes\s*=\s*([0-9]{1,12})\s*\)\s*", re.IGNORECASE)

# In a browser, a level is played by the plain player of the first of these traits that it has.
PLAIN_PLAYERS: dict[int, Callable[..., plain.Moves]] = {
    FALLIBLE: plain.fallible,
    LOOKS_AHEAD: plain.expert,
    SHORT_SIGHTED: plain.beginner,
    GRABS: plain.greedy,
    SEARCHES: plain.planner,
}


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

    def prepare(self) -> None:
        """Start to load what it will need to think."""
        if self.traits != RANDOM and loader.is_available():
            self.part.start_loading()

    @property
    def part(self) -> "loader.KernelPart[loader.Master] | loader.KernelPart[loader.Kernel]":
        return loader.master if self.traits & DEEP else loader.kernel

    @property
    def can_play_here(self) -> bool:
        return loader.is_available() or not self.traits & DEEP

    def plays(self, rules: Rules) -> bool:
        return not self.traits & DEEP or master_plays(rules)

    def check_plays(self, rules: Rules) -> None:
        if self.traits & DEEP:
            check_master_plays(rules)

    def plan(self, game: Game, stream: Stream) -> list[Move]:
        """The next moves, within this turn."""
        return self._plan(game, stream.at(len(game.history)))

    def _plan(self, game: Game, draw: int) -> list[Move]:
        legal = game.legal_moves()
        if not legal:
            raise VenablesError(f"{self.name} cannot move: the game is over.")
        if self.traits == RANDOM:
            return [legal[below(draw, len(legal))]]
        if not self.can_play_here:
            raise VenablesError(
                f"{self.name} plays in Jupyter, but not in a browser. Choose another opponent."
            )
        if self.traits & DEEP:
            self.check_plays(game.rules)
            return loader.master().master_turn(game, self.nodes, draw)[0]
        if not loader.is_available():
            return self.plain_plan(game, draw)
        return loader.kernel().plan_turn(game, Recipe(self.traits, self.nodes), draw)

    def plain_plan(self, game: Game, draw: int) -> list[Move]:
        """What a searching level plays in a browser."""
        think = next(player for trait, player in PLAIN_PLAYERS.items() if self.traits & trait)
        if self.traits & FALLIBLE:
            think = partial(think, **lapses_of(self.traits))
        return list(think(game, Random(draw), min(self.nodes, MAX_BROWSER_NODES)))

    def __call__(self, game: Game, rng: object) -> Move:
        """One move. It goes on with the turn that this level began, as long as the game keeps to it."""
        checks.instance("game", game, Game)
        draw = drawer_from(rng)
        return KEPT_PLANS.next_move(self.name, game, lambda: self._plan(game, draw()))
