"""Replays a table's games in the kernel, in batches on every core, and holds each to its row.

A row that the batch cannot follow goes to `rebuild`, which says what is wrong with it.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, NoReturn

import numpy as np
import pandas as pd

from venables.classic.engine.rules import Rules
from venables.classic.kernel import layout, loader
from venables.classic.kernel.layout import Array
from venables.classic.kernel.levels import DEEP
from venables.classic.kernel.replay_layout import BY_LEVELS, BY_PATH, DEALT, JOB, NOT_PLAYED, Logs
from venables.classic.players.levels import Level
from venables.classic.simulation.figures import PATH_LETTERS, cursor_path
from venables.classic.simulation.rebuild import rebuild
from venables.classic.simulation.schema import SCHEMA
from venables.classic.simulation.series import MAX_LIMIT, ClassicSeries
from venables.classic.simulation.starts import Starts, StoredStarts
from venables.common.options import options_of
from venables.common.runs.machine import cores
from venables.common.runs.stored import StoredRow
from venables.errors import VenablesError

_RUN_COLUMNS = [
    "first_player",
    "second_player",
    "max_turns",
    "max_moves",
    "format_version",
    *options_of(Rules),
]
_DIRECTION_CODES = bytes.maketrans(PATH_LETTERS.encode(), bytes(range(len(PATH_LETTERS))))
# In moves and nodes. Compiled code cannot be interrupted, and this much takes under a tenth of a second.
_WORK_PER_BATCH = 2_000_000


class _Run(NamedTuple):
    """The `places` of rows that agree in their players and options. Without `levels`, they go by paths."""

    places: Array
    series: ClassicSeries
    levels: list[Level]
    starts: Starts | None


class GamesToReplay:
    """`moves` and `turns` are each game's, as its row says. `fill` also finds the `colors` of its board."""

    def __init__(self, games: pd.DataFrame) -> None:
        self._games = games
        self.moves, self.turns = (self._whole_numbers(name, MAX_LIMIT) for name in ("moves", "turns"))
        self._jobs, self._plans = np.zeros(len(games), JOB), np.zeros(len(games), layout.PLAN)
        self._tallies = np.zeros(len(games), layout.TALLY)
        self._is_forfeit = np.zeros(len(games), bool)
        self.colors = np.zeros((len(games), 64), np.uint8)
        self._runs: list[_Run] = []

    def fill(self, logs: Logs, positions: Array | None = None) -> None:
        """Write the games into the logs. `positions` says how many each is to have there."""
        if not len(self._games):
            return
        jobs = self._jobs
        self._plans["seed"] = self._whole_numbers("seed")
        jobs["game"], jobs["opening"] = self._whole_numbers("game"), self._whole_numbers("opening")
        jobs["moves"], jobs["turns"], jobs["start"] = self.moves, self.turns, DEALT
        jobs["moves_at"], jobs["turns_at"] = _offsets(self.moves), _offsets(self.turns)
        if positions is not None:
            jobs["positions_at"] = _offsets(positions)
            if logs.turn == 1:
                self._skip_play(positions > 0)
        keys = [column for column in _RUN_COLUMNS if column in self._games]
        run_of = self._games.groupby(keys, observed=True, dropna=False, sort=False).ngroup().to_numpy()
        by_run = np.split(np.argsort(run_of, kind="stable"), np.bincount(run_of).cumsum()[:-1])
        self._runs = [self._set_up(places, logs) for places in by_run]

        replay = loader.replayer()

        def play(run: _Run, places: Array) -> None:
            rules, starts = run.series.rules, (np.zeros(0, layout.STATE), self.colors[:0])
            team_size = max(rules.pieces, run.starts.team_size if run.starts else 0)
            if run.starts:
                starts = run.starts.states, run.starts.colors
            found = replay(rules, team_size, starts, jobs[places], self._plans[places], logs)
            self._tallies[places], self.colors[places] = found

        batches = [(run, places) for run in self._runs for places in self._batches(run, logs)]
        with ThreadPoolExecutor(cores()) as threads:
            list(threads.map(play, *zip(*batches, strict=True)))
        self._confirm()

    def settings(self) -> Iterator[tuple[int, Rules, str | None]]:
        """Each game's place, its rules, and its start if that was not dealt."""
        for run in self._runs:
            for place, start in zip(
                run.places.tolist(), self._jobs["start"][run.places].tolist(), strict=True
            ):
                yield (
                    place,
                    run.series.rules,
                    run.starts.lines[start] if run.starts and start != DEALT else None,
                )

    def _skip_play(self, has_turns: Array) -> None:
        """A deal needs no play. The first game of each seed still shows whether that seed is whole."""
        is_first = ~pd.Series(self._plans["seed"]).duplicated().to_numpy()
        self._jobs["source"][has_turns & ~is_first] = NOT_PLAYED

    def _set_up(self, places: Array, logs: Logs) -> _Run:
        jobs, stored = self._jobs, self._stored(places[0])
        limits = {name: stored[name] for name in ("max_turns", "max_moves")}
        series = ClassicSeries(ClassicSeries.default_players, 0, stored.rules, **limits)
        levels = _compiled_levels(stored)
        traits, nodes = (
            zip(*((level.traits, level.nodes) for level in levels), strict=True) if levels else (0, 0)
        )
        for field, value in (("traits", traits), ("nodes", nodes), *limits.items()):
            self._plans[field][places] = value

        starts, (codes, lines) = None, pd.factorize(self._texts("start", places))
        if len(lines):
            starts = StoredStarts(list(lines), series.rules)
            jobs["start"][places] = codes

        is_apart = np.full(len(places), not levels) | (self.moves[places] == 0)
        for column in (SCHEMA.script.name, "forfeit"):
            is_apart |= self._texts(column, places).notna().to_numpy()
        self._give_paths(places[is_apart & (jobs["source"][places] != NOT_PLAYED)], logs)

        seeded = jobs[places[(jobs["source"][places] == BY_LEVELS) | (codes == DEALT)]]
        is_astray = (seeded["opening"] != seeded["game"]) & (seeded["opening"] != seeded["game"] // 2)
        if is_astray.any():
            game, opening = seeded[is_astray][["game", "opening"]][0]
            raise VenablesError(f"Game {game} cannot have opening {opening}.")
        return _Run(places, series, levels, starts)

    def _give_paths(self, places: Array, logs: Logs) -> None:
        """For the games that the kernel's levels did not play."""
        rows = self._games.iloc[places].to_dict("records") if len(places) else []
        for place, row in zip(places, rows, strict=True):
            stored = StoredRow(ClassicSeries, row)
            path = (stored.script or cursor_path(rebuild(stored))).upper()
            if len(path) != self.moves[place] or path.strip(PATH_LETTERS):
                self._explain(place)
            at = self._jobs["moves_at"][place]
            logs.cells[at : at + len(path)] = np.frombuffer(
                path.encode().translate(_DIRECTION_CODES), np.uint8
            )
            self._jobs["source"][place], self._is_forfeit[place] = BY_PATH, stored.is_forfeit

    def _batches(self, run: _Run, logs: Logs) -> list[Array]:
        nodes = max((level.nodes for level in run.levels), default=0) + logs.nodes
        work = self.moves[run.places] + self.turns[run.places] * nodes
        work[self._jobs["source"][run.places] == NOT_PLAYED] = logs.nodes
        batch = work.cumsum() // min(_WORK_PER_BATCH, work.sum() // cores() + 1)
        return np.split(run.places, np.flatnonzero(np.diff(batch)) + 1)

    def _confirm(self) -> None:
        series, differs = self._runs[0].series, np.zeros(len(self._games), bool)
        for column, found in series.figures(self._tallies).items():
            if column not in self._games:
                self._explain(0)
            if words := series.words(column):
                codes, used = pd.factorize(self._games[column])
                stored = np.append(pd.Index(words).get_indexer(pd.Index(list(used))), layout.NOBODY)[codes]
            else:
                stored = self._whole_numbers(column)
            differs |= (found != stored) & ~(self._is_forfeit & (column == "result"))
        differs &= self._jobs["source"] != NOT_PLAYED
        if differs.any():
            self._explain(differs.argmax())

    def _whole_numbers(self, column: str, most: int = 2**63) -> Array:
        if not len(self._games):
            return np.zeros(0, np.int64)
        if column not in self._games:
            self._explain(0)
        numbers = pd.to_numeric(self._games[column], errors="coerce")
        values = numbers.to_numpy(float, na_value=np.nan)
        is_whole = (values >= 0) & (values <= most) & (values == np.floor(values))
        if not is_whole.all():
            self._explain(is_whole.argmin())
        return numbers.to_numpy(np.int64)

    def _texts(self, column: str, places: Array) -> "pd.Series[str]":
        """With every kind of gap as missing."""
        if column not in self._games:
            return pd.Series(np.full(len(places), np.nan))
        cells = self._games[column].iloc[places]
        return cells if cells.isna().all() else cells.mask(cells == "")

    def _stored(self, place: int | np.integer) -> StoredRow:
        return StoredRow(ClassicSeries, self._games.iloc[[int(place)]].to_dict("records")[0])

    def _explain(self, place: int | np.integer) -> NoReturn:
        rebuild(self._stored(place))
        raise VenablesError(f"Row {place} does not come out as it says. Was it edited?")


def _compiled_levels(stored: StoredRow) -> list[Level]:
    """The row's two players, if the kernel can play both."""
    try:
        levels = [Level.named(name) for name in stored.player_names(2)]
    except VenablesError:
        return []
    return [] if any(level.traits & DEEP for level in levels) else levels


def _offsets(counts: Array) -> Array:
    offsets: Array = counts.cumsum() - counts
    return offsets
