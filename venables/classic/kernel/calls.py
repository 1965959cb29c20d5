"""Calls into the compiled code, in the engine's terms. Importing this module brings in numba."""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from venables.classic.engine.board import SQUARES
from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES, Move
from venables.classic.engine.opening import FAIR_DEAL_NODES
from venables.classic.kernel import games, layout, lines
from venables.classic.kernel.layout import NO_CAPTURE, Array
from venables.classic.kernel.levels import SEARCHES, Recipe

_NO_LOGS = np.zeros(0, np.uint8), np.zeros(0, layout.TURN)
# A search of lines begins in this much room, and gets more only if it fills it.
_FIRST_ROOM, _GROWTH = 2**16, 8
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
        self._setting: object = None

    def arenas_for(self, game: Game) -> Array:
        setting = game.position.board, game.rules
        if setting != self._setting:
            self._arenas = layout.new_arena(game.rules, game.position)
            self._setting = setting
        return self._arenas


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
    logs: tuple[Array, Array] = _NO_LOGS,
) -> None:
    """Fill the tallies of the games from `first` on. `starts` are their states and colors, if not dealt."""
    memory = _own_memory()
    space = memory.workspace(max(plans["nodes"][0].tolist()), team_size)
    deal_memory = memory.line_memory(max(_FIRST_ROOM, FAIR_DEAL_NODES), team_size)
    games.play_games(arenas, space, deal_memory, plans, *starts, first, tallies, *logs)


def play_on(
    game: Game, levels: Sequence[Recipe], seed: int, limits: tuple[int, int], first: int, count: int
) -> Array:
    """The results of games from a position, as the kernel numbers them."""
    traits, nodes = zip(*levels, strict=True)
    plans, tallies = (
        np.array([(seed, False, traits, nodes, *limits)], layout.PLAN),
        np.zeros(count, layout.TALLY),
    )
    arenas = _own_memory().arenas_for(game)
    play_games(
        arenas,
        _room_for_team(game),
        plans,
        (layout.new_state(game.position), arenas["colors"].copy()),
        first,
        tallies,
    )
    return tallies["result"]


def _search(game: Game, nodes: int, captures: int) -> tuple[Array, int]:
    """The lines that were looked at, and the one that makes so many captures."""
    memory, states, room = _own_memory(), layout.new_state(game.position), _FIRST_ROOM
    while True:
        # A larger one is not kept.
        new = memory.line_memory if room == _FIRST_ROOM else layout.new_line_memory
        space = new(room, _room_for_team(game))
        last, found = lines.list_lines(memory.arenas_for(game), space, states, min(nodes, room), captures)
        if found != NO_CAPTURE or last < room or nodes <= room:
            return space.lines[: last + 1], found
        room = min(room * _GROWTH, nodes)


def _moves_of(searched: Array, index: int) -> tuple[Move, ...]:
    parents, moves, backwards = searched["parent"], searched["move"], []
    while index:
        backwards.append(MOVES[moves.item(index)])
        index = parents.item(index)
    return tuple(reversed(backwards))


def shortest_capture(game: Game, nodes: int) -> tuple[Move, ...] | None:
    searched, found = _search(game, nodes, 1)
    return None if found == NO_CAPTURE else _moves_of(searched, found)


def best_endings(game: Game, nodes: int) -> Iterator[tuple[tuple[Move, ...], tuple[str, ...]]]:
    """Each set of squares on which the turn can end, with the shortest line to it; the best first."""
    searched, _ = _search(game, nodes, _MORE_THAN_ANY)
    endings = np.flatnonzero(searched["ends_turn"])
    teams = searched["own"][endings]
    enemies = layout.square_set(game.position.pieces.of(game.position.to_move.other))
    survivors = _sizes(enemies & ~teams)
    worth = _sizes(teams) - survivors + np.where(survivors == 0, 2 * _MORE_THAN_ANY, 0)
    seen = set()
    for place in np.argsort(-worth, kind="stable").tolist():
        if (team := teams.item(place)) not in seen:
            seen.add(team)
            yield _moves_of(searched, endings.item(place)), _squares_in(team)


def _sizes(teams: Array) -> Array:
    sizes: Array = np.unpackbits(teams.view(np.uint8)).reshape(-1, 64).sum(axis=1, dtype=np.int16)
    return sizes


def _squares_in(team: int) -> tuple[str, ...]:
    team, squares = team % 2**64, []
    while team:
        squares.append(SQUARES[(team & -team).bit_length() - 1])
        team &= team - 1
    return tuple(squares)


def warm_up() -> None:
    """A first call is what makes numba compile, or read its cache."""
    game, level = Game.new(seed=0), Recipe(SEARCHES, nodes=1)
    play_on(game, (level, level), 0, (1, 1), 0, 0)
    plan_turn(game, level, 0)
    shortest_capture(game, 1)
