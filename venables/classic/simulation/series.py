"""A series of Venables games: played by the kernel, or by the engine if a player is a user's own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from venables.classic.engine.game import Game
from venables.classic.engine.opening import deal
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.kernel import layout
from venables.classic.kernel.layout import Array
from venables.classic.kernel.loader import kernel
from venables.classic.players.levels import Level
from venables.classic.players.lookup import Player
from venables.classic.simulation import figures
from venables.common.runs.results import RESULTS
from venables.common.runs.seeds import PLAY, Stream

FORMAT_VERSION = 1
RESULT_TYPE = pd.CategoricalDtype(list(RESULTS))
MAX_LIMIT = 10_000_000


class Games(NamedTuple):
    """Consecutive games. Those of a user's player keep their cursor paths, as no seed can replay them."""

    tallies: Array
    paths: list[str]


@dataclass(frozen=True)
class Series:
    players: tuple[Player, Player]
    seed: int
    rules: Rules
    swap_sides: bool
    start: Position | None
    max_turns: int
    max_moves: int

    @cached_property
    def levels(self) -> list[Level]:
        return [player for player in self.players if isinstance(player, Level)]

    @property
    def releases_gil(self) -> bool:
        return len(self.levels) == 2

    def prepare(self) -> None:
        if self.releases_gil or any(level.nodes for level in self.levels):
            kernel()

    def opening(self, index: int) -> Game:
        return Game(self.start or deal(self.seed, index >> self.swap_sides, self.rules), rules=self.rules)

    def play(self, first: int, count: int) -> Games:
        tallies = np.zeros(count, layout.TALLY)
        if self.releases_gil:
            self._in_kernel(first, tallies, np.zeros(0, np.uint8), np.zeros(0, layout.TURN))
            return Games(tallies, [])
        paths = []
        for offset in range(count):
            game = self.in_engine(first + offset)
            tallies[offset] = figures.log_of(game).tally
            paths.append(figures.cursor_path(game))
        return Games(tallies, paths)

    def logged(self, index: int) -> figures.Log:
        """One game of two built-in players, move by move."""
        tallies = np.zeros(1, layout.TALLY)
        moves, turns = np.empty(self.max_moves, np.uint8), np.empty(self.max_turns, layout.TURN)
        self._in_kernel(index, tallies, moves, turns)
        return figures.Log(
            tallies[0], moves[: tallies["moves"][0]].copy(), turns[: tallies["turns"][0]].copy()
        )

    def _in_kernel(self, first: int, tallies: Array, move_log: Array, turn_log: Array) -> None:
        numbers, nodes = [level.number for level in self.levels], [level.nodes for level in self.levels]
        plan = (
            self.seed,
            self.swap_sides,
            self.start is None,
            numbers,
            nodes,
            self.max_turns,
            self.max_moves,
        )
        arenas, starts = layout.new_arena(self.rules, self.start), layout.new_state(self.start)
        space = layout.new_workspace(max(nodes), arenas)
        kernel().play_games(
            arenas, space, np.array([plan], layout.PLAN), starts, first, tallies, move_log, turn_log
        )

    def in_engine(self, index: int) -> Game:
        game, stream = self.opening(index), Stream(self.seed, index, PLAY)
        swapped, turns, moves = index & self.swap_sides, 0, 0
        while not game.outcome and turns < self.max_turns and moves < self.max_moves:
            mover = self.players[(game.position.to_move == "second") ^ swapped]
            for move in mover.plan(game, stream)[: self.max_moves - moves]:
                turns += game.play(move).ends_turn
                moves += 1
        return game

    def frame(self, first: int, chunks: list[Games]) -> pd.DataFrame:
        tallies = np.concatenate([np.zeros(0, layout.TALLY), *(chunk.tallies for chunk in chunks)])
        count = len(tallies)
        index = np.arange(first, first + count)

        def constant(value: str | None) -> Any:
            return _categorical(
                np.full(count, 0 if value else -1, np.int8),
                pd.CategoricalDtype(pd.Index([value] if value else [], dtype=str)),
            )

        # One dtype for all three name columns, so that they can be compared with each other.
        names = pd.CategoricalDtype(list(dict.fromkeys(player.name for player in self.players)))
        last = len(names.categories) - 1
        first_code = (index & self.swap_sides).astype(np.int8) * last
        result = tallies["result"]
        columns = {
            "seed": np.full(count, self.seed, np.int64),
            "game": index,
            "first_player": _categorical(first_code, names),
            "second_player": _categorical(last - first_code, names),
            "result": _categorical(result, RESULT_TYPE),
            "winner": _categorical(
                np.select([result == 0, result == 1], [first_code, last - first_code], -1), names
            ),
            **{name: values.copy() for name, values in figures.counts(tallies).items()},
            "captured_first": _categorical(tallies["captured_first"], RESULT_TYPE),
            "opening": index >> self.swap_sides,
            "icc_wraps": np.full(count, self.rules.icc_wraps),
            "diagonals": np.full(count, self.rules.diagonals),
            "coloring": constant(self.rules.coloring),
            "pieces": np.full(count, self.rules.pieces, np.int32),
            "start": constant(str(self.start) if self.start else None),
            "max_turns": np.full(count, self.max_turns, np.int32),
            "max_moves": np.full(count, self.max_moves, np.int32),
            "checksum": tallies["checksum"].copy(),
            "format_version": np.full(count, FORMAT_VERSION, np.int32),
        }
        if not self.releases_gil:
            columns["cursor_path"] = pd.array(
                [path for chunk in chunks for path in chunk.paths], dtype="string"
            )
        return pd.DataFrame(columns, copy=False)


def _categorical(codes: Array, dtype: Any) -> Any:
    return pd.Categorical.from_codes(codes, dtype=dtype)
