"""Calls into the deep search, in the engine's terms. Importing this module brings in numba."""

import json
import threading
from functools import cache
from pathlib import Path

import numpy as np

from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES, Move
from venables.classic.kernel.layout import Array, Record, new_arena, new_state, signed
from venables.classic.kernel.master import atlas, layout, tree, turns
from venables.common.plain_data import JsonTable

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_SPARE_NODES = 4096

_thread = threading.local()


def weights_from(stored: JsonTable) -> Array:
    weights = np.zeros(1, layout.WEIGHTS)
    for name in layout.WEIGHTS.names or ():
        weights[name] = stored[name]
    return weights


@cache
def fitted_weights() -> Array:
    return weights_from(json.loads(WEIGHTS_FILE.read_text("utf-8")))


class Searcher:
    """One thread's memory for searching. It keeps what it knows of the latest board."""

    def __init__(self, weights: Array) -> None:
        self.turns = layout.new_turn_memory()
        self._all_nodes = np.empty(0, layout.NODE)
        self.tree = tree.TreeMemory(
            self._all_nodes, np.zeros(1, layout.ATLAS), weights, np.zeros(1, layout.SCRATCH)
        )
        self._setting: object = None

    def set_up(self, game: Game) -> None:
        setting = game.position.board, game.rules
        if setting != self._setting:
            self._setting = None  # in case of an interrupt
            self.arenas = new_arena(game.rules, game.position)
            atlas.draw_atlas(self.arenas, self.tree.atlases, np.zeros(64, np.int64))
            self._setting = setting

    def search(self, states: Array, nodes: int, draw: int) -> int:
        """Search a position on the board that is set up, and return the node after its best turn."""
        room = 2 * nodes + _SPARE_NODES
        if len(self._all_nodes) < room:
            self._all_nodes = np.empty(room, layout.NODE)
        self.tree = self.tree._replace(nodes=self._all_nodes[:room])
        return tree.search(self.arenas, self.turns, self.tree, states, nodes, signed(draw))

    def moves_to(self, states: Array, root: Record, child: Record) -> list[Move]:
        """The turn that leads from a position that was searched to one of its children."""
        return self.line(
            turns.line_to(self.arenas, self.turns, states, int(child["ending"]), int(root["width"]))
        )

    def line(self, length: int) -> list[Move]:
        return [MOVES[move] for move in self.turns.line[:length].tolist()]


def thread_searcher() -> Searcher:
    if not hasattr(_thread, "searcher"):
        _thread.searcher = Searcher(fitted_weights())
    searcher: Searcher = _thread.searcher
    return searcher


def best_turn(game: Game, nodes: int, draw: int) -> tuple[list[Move], int]:
    """The best turn against the best replies, and its value for the side to move."""
    searcher, states = thread_searcher(), new_state(game.position)
    searcher.set_up(game)
    best = searcher.search(states, nodes, draw)
    root, child = searcher.tree.nodes[0], searcher.tree.nodes[best]
    return searcher.moves_to(states, root, child), int(child["value"])


def warm_up() -> None:
    best_turn(Game.new(seed=0), 1, 0)
