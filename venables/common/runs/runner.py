"""Runs numbered series of games in chunks, on threads or any executor."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from operator import itemgetter
from typing import Generic

import pandas as pd

from venables.common import checks
from venables.common.runs import interrupts, partial
from venables.common.runs.dispatch import Dispatcher, Take
from venables.common.runs.machine import free_memory
from venables.common.runs.pools import check_sendable, checked_workers, pool_of
from venables.common.runs.progress_bar import ProgressBar
from venables.common.runs.rows import rows_of
from venables.common.runs.series import Games, Series
from venables.common.seats import G
from venables.errors import VenablesError

_PEAK_BYTES_PER_GAME = 250


@dataclass
class Run(Generic[G]):
    """`count` games of each series. They share the workers, so many short series keep them busy too."""

    series: Sequence[Series[G]]
    count: int
    workers: int | None = None
    executor: Executor | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        self.count = checks.integer("count", self.count, 0, 2**62)
        self.total = self.count * len(self.series)
        self.thread_count = checked_workers(self.workers, self.executor)

    def collect(self, join: Callable[[list[pd.DataFrame]], pd.DataFrame] = itemgetter(0)) -> pd.DataFrame:
        """Every game. If the run stops early, `partial_results` has those that were finished.

        `join` makes one table from those of several series.
        """
        needed, free = self.total * _PEAK_BYTES_PER_GAME, free_memory()
        if needed > free:
            raise VenablesError(
                f"{self.total:,} games need about {needed / 1e9:,.1f} GB of memory, and "
                f"{free / 1e9:.1f} GB is free. Ask for fewer, or use `venables simulate --out FILE`."
            )
        check_sendable(self.series, self.executor)
        finished: list[list[Games]] = [[] for _ in self.series]

        def table() -> pd.DataFrame:
            return join(
                [rows_of(series, chunks) for series, chunks in zip(self.series, finished, strict=True)]
            )

        with interrupts.deferred():
            try:
                self.play(lambda number, games: finished[number].append(games))
                games = table()
                interrupts.deliver()
            except BaseException as error:
                partial.keep_and_raise(table(), error)
        return games

    def play(self, take: Take) -> None:
        """Give the games to `take` in order. If the run stops, or `take` raises, some may be skipped."""
        if not self.total:
            return
        with interrupts.allowed():
            for series in self.series:
                series.prepare()
        threads = ThreadPoolExecutor(self.thread_count)
        pool = pool_of(threads if self.executor is None else self.executor, self.thread_count)
        # Threads would not speed up Python players, and in this one they can be interrupted and debugged.
        on_pool = [self.executor is not None or series.releases_gil for series in self.series]
        try:
            with closing(ProgressBar(self.total, self.progress)) as progress:
                Dispatcher(self.series, pool, on_pool, self.count, take).play(progress)
        finally:
            threads.shutdown(wait=False)
