"""Calls into the compiled code, in the engine's terms. Importing this module brings in numba."""

import numpy as np

from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES, Move
from venables.classic.kernel import games, layout
from venables.classic.kernel.levels import SEARCHES, Recipe


def plan_turn(game: Game, level: Recipe, draw: int) -> list[Move]:
    """The moves that a searching level would make next, within this turn."""
    arenas, states = layout.new_arena(game.rules, game.position), layout.new_state(game.position)
    space = layout.new_workspace(level.nodes, arenas)
    line = games.plan_turn(arenas, space, states, level.traits, level.nodes, layout.signed(draw))
    return [MOVES[index] for index in space.lines[line, : space.line_lengths[line]]]


def warm_up() -> None:
    """A first call is what makes numba compile, or read its cache."""
    game = Game.new(seed=0)
    arenas, states = layout.new_arena(game.rules, game.position), layout.new_state(game.position)
    colors = np.zeros((1, 64), np.uint8)
    nothing = (np.zeros(0, kind) for kind in (layout.TALLY, np.uint8, layout.TURN))
    games.play_games(
        arenas, layout.new_workspace(1, arenas), np.zeros(1, layout.PLAN), states, colors, 0, *nothing
    )
    plan_turn(game, Recipe(SEARCHES, nodes=1), 0)
