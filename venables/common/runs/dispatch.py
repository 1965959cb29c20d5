"""Keeps the workers supplied with chunks of games, and passes the finished ones on in order."""

import heapq
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future
from typing import Generic, NamedTuple

from venables.common.runs import interrupts
from venables.common.runs.chunks import ChunkResult, play_chunk
from venables.common.runs.pools import Pool
from venables.common.runs.progress_bar import ProgressBar
from venables.common.runs.series import Games, Series
from venables.common.runs.tasks import Tasks
from venables.common.seats import G

# Is given the number of a series, and some of its games.
Take = Callable[[int, Games], object]

# Chunks are short, because compiled code cannot be interrupted, yet long enough that handing them out
# costs little. That takes longer chunks for more workers, and on a cluster.
_CHUNK_SECONDS, _LONGEST_CHUNK_SECONDS = 0.1, 5.0
# Toward the end chunks shrink by up to this factor, so that the workers finish together.
_MAX_SHRINKAGE = 4
_MAX_CHUNK = 50_000
_MAX_GROWTH = 16
# A chunk that takes this many times as long as planned gives back the games that it has not begun.
_OVERRUN = 3
_CHUNKS_PER_WORKER = 2
# Of finished games that wait for an earlier, slow one.
_MAX_WAITING_BYTES = 64 * 2**20
# How long a run that is stopping waits for the chunks under way.
_GRACE_AFTER_INTERRUPT = 0.5
_GRACE_AFTER_ERROR = 5.0


class _Span(NamedTuple):
    """Games by their place in the whole run, in which one series follows another."""

    start: int
    stop: int


class Dispatcher(Generic[G]):
    """Plays `count` games of each series. One that is not `on_pool` plays in this thread."""

    def __init__(
        self, series: Sequence[Series[G]], pool: Pool, on_pool: Sequence[bool], count: int, take: Take
    ) -> None:
        self._series, self._on_pool, self._count, self._take = series, on_pool, count, take
        self._total = count * len(series)
        self._unplayed = [_Span(0, self._total)]  # a heap
        self._chunk_sizes = [1] * len(series)
        self._chunk_seconds = _CHUNK_SECONDS

        self._under_way = Tasks[_Span, ChunkResult](pool)
        self._finished, self._seconds_played = 0, 0.0

        self._waiting: dict[int, Games] = {}
        self._waiting_bytes, self._next_in_order = 0, 0

        self._error: BaseException | None = None
        self._end, self._deadline = self._total, math.inf

    def play(self, progress: ProgressBar) -> None:
        """Whatever stops the run is raised only once every finished game has been passed on."""
        with interrupts.deferred():
            while (self._under_way or self._has_unplayed()) and time.monotonic() < self._deadline:
                try:
                    self._step(progress)
                except BaseException as error:
                    self._stop(error)
            for span, future in self._under_way.all_done():
                self._receive(span, future)
            self._under_way.abandon()
            for start in sorted(self._waiting):
                self._pass_on(start)
            if self._error is not None:
                raise self._error

    def _step(self, progress: ProgressBar) -> None:
        interrupts.deliver()
        before = self._finished
        self._hand_out()
        if self._under_way and (done := self._under_way.next_done()):
            self._receive(*done)
        while self._next_in_order in self._waiting:
            self._next_in_order += self._pass_on(self._next_in_order)
        if self._error is None:
            is_at_work = self._finished > before or not self._under_way or self._under_way.is_at_work()
            progress.show(self._finished, is_at_work)

    def _has_unplayed(self) -> bool:
        return bool(self._unplayed) and self._unplayed[0].start < self._end

    def _hand_out(self) -> None:
        pool = self._under_way.pool
        while self._has_unplayed():
            if not self._on_pool[self._unplayed[0].start // self._count]:
                if not self._under_way:
                    span = self._next_chunk(1)
                    self._record(span, play_chunk(*self._arguments(span)))
                return
            workers = pool.size(self._seconds_played)
            if len(self._under_way) >= _CHUNKS_PER_WORKER * workers:
                return
            if self._waiting_bytes > _MAX_WAITING_BYTES and self._unplayed[0].start > self._next_in_order:
                return
            spaced_out = pool.seconds_between_chunks * workers
            self._chunk_seconds = max(_CHUNK_SECONDS, min(spaced_out, _LONGEST_CHUNK_SECONDS))
            span = self._next_chunk(_CHUNKS_PER_WORKER * workers)
            self._under_way.submit(span, play_chunk, *self._arguments(span))

    def _next_chunk(self, shares: int) -> _Span:
        share = sum(span.stop - span.start for span in self._unplayed) // shares
        start, stop = heapq.heappop(self._unplayed)
        number, first = divmod(start, self._count)
        usual = self._chunk_sizes[number]
        wanted = max(1, min(usual, share), usual // _MAX_SHRINKAGE)
        size = min(wanted, stop - start, self._count - first)
        if start + size < stop:
            heapq.heappush(self._unplayed, _Span(start + size, stop))
        return _Span(start, start + size)

    def _arguments(self, span: _Span) -> tuple[Series[G], int, int, float]:
        number, first = divmod(span.start, self._count)
        count = span.stop - span.start
        return self._series[number].for_chunk(first, count), first, count, _OVERRUN * self._chunk_seconds

    def _receive(self, span: _Span, future: Future[ChunkResult]) -> None:
        if future.cancelled():
            if self._error is None or span.start < self._end:
                self._stop(CancelledError("The executor cancelled games that were still to be played."))
        elif (error := future.exception()) is not None:
            self._stop(error)
        else:
            self._record(span, future.result())

    def _record(self, span: _Span, result: ChunkResult) -> None:
        played = len(result.games.tallies)
        if played:
            self._waiting[span.start] = result.games
            self._waiting_bytes += _bytes_of(result.games)
            self._finished += played
            self._seconds_played += result.seconds
            fitting = int(played * self._chunk_seconds / max(result.seconds, 1e-6))
            self._chunk_sizes[span.start // self._count] = min(fitting, _MAX_GROWTH * played, _MAX_CHUNK)
        if result.failure:
            self._stop(result.failure.error, span.start + played)
        elif span.start + played < span.stop:
            heapq.heappush(self._unplayed, _Span(span.start + played, span.stop))

    def _pass_on(self, start: int) -> int:
        games = self._waiting.pop(start)
        self._waiting_bytes -= _bytes_of(games)
        try:
            self._take(start // self._count, games)
        except BaseException as error:
            self._stop(error)
        return len(games.tallies)

    def _stop(self, error: BaseException, failed_game: int | None = None) -> None:
        """The games before one that failed are still played, so that any split raises the same error."""
        if isinstance(error, KeyboardInterrupt):
            if not isinstance(self._error, KeyboardInterrupt):
                self._error = error
            self._end, grace = 0, max(_GRACE_AFTER_INTERRUPT, _CHUNKS_PER_WORKER * self._chunk_seconds)
        else:
            if self._error is None or (failed_game is not None and failed_game < self._end):
                self._error = error
            self._end, grace = min(self._end, failed_game or 0), _GRACE_AFTER_ERROR + self._chunk_seconds
        self._deadline = min(self._deadline, time.monotonic() + grace)
        if isinstance(error, BrokenExecutor):
            return  # it is failing each of its futures, and in Python 3.11 would trip over a cancelled one
        self._under_way.withdraw(lambda span: span.start >= self._end)


def _bytes_of(games: Games) -> int:
    return games.tallies.nbytes + sum(map(len, games.scripts))
