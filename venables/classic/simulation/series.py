"""A series of Venables games. The kernel plays them, unless a player is `master` or a user's own."""

from copy import copy
from typing import Self

import numpy as np

from venables.classic.engine.game import Game, split_turns
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.kernel import layout, loader
from venables.classic.kernel.layout import Array
from venables.classic.kernel.levels import DEEP, MAX_MOVES, MAX_TURNS
from venables.classic.players.levels import Level
from venables.classic.players.lookup import ROSTER, Player, played_out
from venables.classic.simulation.figures import Log, cursor_path, log_of
from venables.classic.simulation.schema import SCHEMA
from venables.classic.simulation.starts import Starts
from venables.common import checks
from venables.common.options import stored_options
from venables.common.runs.seeds import PLAY, Stream
from venables.common.runs.series import Cell, Coded, Series, Tally
from venables.common.words import digest

MAX_LIMIT = 10_000_000
_SEED_DIGITS = 12  # hexadecimal ones, and so few enough for a spreadsheet


class ClassicSeries(Series[Game]):
    """Checks everything, because the kernel checks nothing."""

    schema = SCHEMA
    roster = ROSTER
    rules: Rules
    players: tuple[Player, ...]
    default_players = ("random", "random")
    tally_type = layout.TALLY

    def set_up(
        self, start: object = None, max_turns: object = MAX_TURNS, max_moves: object = MAX_MOVES
    ) -> None:
        if start is not None and not isinstance(start, Starts):
            start = Starts(start, None if self.given_rules is None else self.rules, self.seed, self.openings)
        self.starts = start
        if self.starts:
            self.rules = self.starts.rules
        self.max_turns = checks.integer("max_turns", max_turns, 1, MAX_LIMIT)
        self.max_moves = checks.integer("max_moves", max_moves, 1, MAX_LIMIT)
        self.releases_gil = not self.is_scripted
        self._levels = [who for who in self.players if isinstance(who, Level)]
        self._is_deep = any(level.traits & DEEP for level in self._levels)
        for level in self._levels:
            level.check_plays(self.rules)

    def prepare(self) -> None:
        if self.is_scripted or self._is_deep:  # then the levels are asked a turn at a time
            for level in self._levels:
                if level.nodes:
                    level.part()
        else:
            self._whole_games()

    def _whole_games(self) -> loader.WholeGames:
        searches = self.rules.fair_deal or any(level.nodes for level in self._levels)
        return loader.games() if searches else loader.random_games()

    def for_chunk(self, first: int, count: int) -> Self:
        series = copy(self)
        if self.starts:
            series.starts = self.starts.for_openings(self.opening(first), self.opening(first + count - 1) + 1)
        return series

    def new_game(self, index: int) -> Game:
        if self.starts:
            return self.starts.game(self.opening(index))
        return Game(deal(self.seed, self.opening(index), self.rules), rules=self.rules)

    def play_built_in(self, first: int, count: int) -> Array:
        if self._is_deep:
            return np.array([self.logged(index).tally for index in range(first, first + count)], layout.TALLY)
        tallies = np.zeros(count, layout.TALLY)
        self._in_kernel(first, tallies)
        return tallies

    def logged(self, index: int) -> Log:
        """One game of two built-in players, move by move."""
        if self._is_deep:
            return log_of(self.in_engine(index))
        tallies = np.zeros(1, layout.TALLY)
        moves = np.empty(self.max_moves, np.uint8)
        self._in_kernel(index, tallies, moves)
        (tally,) = tallies
        return Log(tally, moves[: tally["moves"]].copy())

    def _in_kernel(self, first: int, tallies: Array, *log: Array) -> None:
        traits, nodes = [level.traits for level in self._levels], [level.nodes for level in self._levels]
        plans = np.array(
            [(self.seed, self.swap_sides, traits, nodes, self.max_turns, self.max_moves)], layout.PLAN
        )
        team_size, starts = self.rules.pieces, (np.zeros(0, layout.STATE), np.zeros((0, 64), np.uint8))
        if self.starts:
            team_size, starts = self.starts.team_size, (self.starts.states, self.starts.colors)
        self._whole_games().play_games(
            layout.new_arena(self.rules, None), team_size, plans, starts, first, tallies, *log
        )

    def in_engine(self, index: int) -> Game:
        stream = Stream(self.seed, index, PLAY)
        return played_out(
            self.new_game(index), self.seated(self.players, index), stream, self.max_turns, self.max_moves
        )

    def tally_of(self, game: Game) -> Tally:
        tally: Tally = log_of(game).tally
        return tally

    def script_of(self, game: Game) -> str:
        return cursor_path(game)

    def figures(self, tallies: Array) -> dict[str, Array]:
        plain = ("result", "points", "turns", "moves", "longest_turn", "captured_first", "checksum")
        columns = {name: tallies[name] for name in plain}
        for name in ("captures", "sacrifices"):
            columns[f"first_{name}"], columns[f"second_{name}"] = tallies[name].T
        return columns

    def settings(self, index: Array) -> dict[str, Cell | Coded]:
        start = self.starts.column(self.opening(index)) if self.starts else None
        return {"start": start, "max_turns": self.max_turns, "max_moves": self.max_moves}

    @classmethod
    def row_of(cls, game: Game) -> dict[str, Cell]:
        """The seed is a digest of the start, so that the intervals know which games shared a deal."""
        series, start = cls(cls.default_players, 0, game.rules), str(game.start)
        figures = series.cells_of(series.tally_of(game))
        return {
            "seed": int(digest(start.encode(), _SEED_DIGITS), 16),
            "opening": 0,
            **figures,
            **stored_options(game.rules),
            "start": start,
            "max_turns": max(MAX_TURNS, len(split_turns(game.history))),
            "max_moves": max(MAX_MOVES, len(game.history)),
            "cursor_path": series.script_of(game),
        }
