"""Calls into the compiled code, in the engine's terms. Importing this module brings in numba."""

import threading
from functools import lru_cache

import numpy as np

from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES, Move
from venables.classic.engine.opening import FAIR_DEAL_NODES
from venables.classic.engine.rules import Rules
from venables.classic.kernel import games, layout, lines
from venables.classic.kernel.layout import NO_CAPTURE, Array
from venables.classic.kernel.levels import SEARCHES, Recipe

_NO_LOG = np.zeros(0, np.uint8)
# A search of lines begins in this much room, and gets more only if it fills it.
_FIRST_ROOM, _GROWTH = 2**16, 8
_DEAL_ROOM = max(_FIRST_ROOM, FAIR_DEAL_NODES)
_MORE_THAN_ANY = 64  # captures

_thread = threading.local()


def _own_memory() -> "_Memory":
    if not hasattr(_thread, "memory"):
        _thread.memory = _Memory()
    memory: _Memory = _thread.memory
    return memory


class _Memory:
    """One thread's. A player's own search makes many small calls, which must not each set up afresh."""

    def __init__(self) -> None:
        self.workspace = lru_cache(maxsize=2)(layout.new_workspace)
        self.line_memory = lru_cache(maxsize=2)(layout.new_line_memory)
        self.for_rollouts = lru_cache(maxsize=2)(self._for_rollouts)
        self.states = np.zeros(1, layout.STATE)
        self._setting: object = None
        self._position: object = None

    def arenas_for(self, game: Game) -> Array:
        setting = game.position.board, game.rules
        if setting != self._setting:
            self._arenas = layout.new_arena(game.rules, game.position)
            self.colors = self._arenas["colors"].copy()
            self._setting = setting
        return self._arenas

    def _for_rollouts(
        self, levels: tuple[Recipe, Recipe], limits: tuple[int, int], team_size: int
    ) -> tuple[layout.Workspace, layout.LineMemory, Array]:
        traits, nodes = zip(*levels, strict=True)
        plans = np.array([(0, False, traits, nodes, *limits)], layout.PLAN)
        return self.workspace(max(nodes), team_size), self.line_memory(_DEAL_ROOM, team_size), plans

    def states_for(self, game: Game) -> Array:
        """For calls that only read them."""
        if game.position is not self._position:
            self._states = layout.new_state(game.position)
            self._position = game.position
        return self._states


def _room_for_team(game: Game) -> int:
    return max(game.rules.pieces, *map(len, game.position.pieces))


def plan_turn(game: Game, level: Recipe, draw: int) -> list[Move]:
    """The moves that a searching level would make next, within this turn."""
    memory, states = _own_memory(), layout.new_state(game.position)
    space = memory.workspace(level.nodes, _room_for_team(game))
    line = games.plan_turn(memory.arenas_for(game), space, states, *level, layout.signed(draw))
    return [MOVES[index] for index in space.lines[line, : space.line_lengths[line]].tolist()]


def play_games(
    arenas: Array,
    team_size: int,
    plans: Array,
    starts: tuple[Array, Array],
    first: int,
    tallies: Array,
    log: Array = _NO_LOG,
) -> None:
    """Fill the tallies of the games from `first` on. `starts` are their states and colors, if not dealt."""
    memory, space, deal_memory = _own_memory(), None, None
    if plans["nodes"].any() or arenas["fair_deal"][0]:
        space = memory.workspace(max(plans["nodes"][0].tolist()), team_size)
        deal_memory = memory.line_memory(_DEAL_ROOM, team_size)
    games.play_games(arenas, memory.states, space, deal_memory, plans, *starts, first, tallies, log)


def play_on(
    game: Game, levels: tuple[Recipe, Recipe], seed: int, limits: tuple[int, int], first: int, count: int
) -> Array:
    """The results of games from a position, as the kernel numbers them."""
    memory, tallies = _own_memory(), np.zeros(count, layout.TALLY)
    space, deal_memory, plans = memory.for_rollouts(levels, limits, _room_for_team(game))
    plans["seed"] = seed
    arenas, states = memory.arenas_for(game), memory.states_for(game)
    games.play_games(
        arenas, memory.states, space, deal_memory, plans, states, memory.colors, first, tallies, _NO_LOG
    )
    return tallies["result"]


def _search(game: Game, nodes: int, captures: int) -> tuple[layout.LineMemory, Array, int]:
    """The search's memory, the lines that were looked at, and the one that makes so many captures."""
    memory, room = _own_memory(), _FIRST_ROOM
    states = memory.states_for(game)
    while True:
        # A larger one is not kept.
        new = memory.line_memory if room == _FIRST_ROOM else layout.new_line_memory
        space = new(room, _room_for_team(game))
        last, found = lines.list_lines(memory.arenas_for(game), space, states, min(nodes, room), captures)
        if found != NO_CAPTURE or last < room or nodes <= room:
            return space, space.lines[: last + 1], found
        room = min(room * _GROWTH, nodes)


def _moves_of(parents: Array, moves: Array, index: int) -> tuple[Move, ...]:
    backwards = []
    while index:
        backwards.append(MOVES[moves.item(index)])
        index = parents.item(index)
    return tuple(backwards[::-1])


def shortest_capture(game: Game, nodes: int) -> tuple[Move, ...] | None:
    _, searched, found = _search(game, nodes, 1)
    return None if found == NO_CAPTURE else _moves_of(searched["parent"], searched["move"], found)


def best_endings(game: Game, nodes: int, count: int) -> list[tuple[tuple[Move, ...], tuple[str, ...]]]:
    """The best sets of squares on which the turn can end, each with the shortest line to it."""
    space, searched, _ = _search(game, nodes, _MORE_THAN_ANY)
    chosen = np.empty(min(count, len(searched)), np.int64)
    memory = _own_memory()
    found = lines.choose_endings(
        memory.arenas_for(game), searched, space.table, memory.states_for(game), chosen
    )
    parents, moves, teams = searched["parent"], searched["move"], searched["own"]
    return [
        (_moves_of(parents, moves, index), layout.squares_in(teams.item(index)))
        for index in chosen[:found].tolist()
    ]


def warm_up_games(level: Recipe) -> None:
    """A first call is what makes numba compile, or read its cache."""
    plans = np.array([(0, False, (level.traits,) * 2, (level.nodes,) * 2, 1, 1)], layout.PLAN)
    starts = np.zeros(0, layout.STATE), np.zeros((0, 64), np.uint8)
    play_games(layout.new_arena(Rules(), None), Rules().pieces, plans, starts, 0, np.zeros(0, layout.TALLY))


def warm_up() -> None:
    game = Game.new(seed=0)
    plan_turn(game, Recipe(SEARCHES, nodes=1), 0)
    best_endings(game, 1, 1)
