"""Runs a numbered series of games in chunks, on threads or any executor."""

import io
import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

import pandas as pd
import psutil
from tqdm.auto import tqdm

from venables.common import checks
from venables.common.background import result_of
from venables.common.runs.series import Games, Series
from venables.common.signatures import plain_signature
from venables.common.words import counted
from venables.errors import VenablesError

T = TypeVar("T")

# Short, because compiled code cannot be interrupted; long enough that handing it out costs nothing.
_CHUNK_SECONDS = 0.1
_MAX_CHUNK = 50_000
_PEAK_BYTES_PER_GAME = 250

_partial: pd.DataFrame | None = None


@dataclass
class Run:
    series: Series[Any, Any]
    count: int
    workers: int | None = None
    executor: Executor | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        self.count = checks.integer("count", self.count, 0, 2**62)
        self._workers = _cores() if self.workers is None else checks.integer("workers", self.workers, 1, 4096)
        if self.executor is not None:
            checks.instance("executor", self.executor, Executor, "For Dask, pass client.get_executor().")

    def collect(self) -> pd.DataFrame:
        """Every game. If the run stops early, `partial_results` has those that were finished."""
        global _partial
        needed, free = self.count * _PEAK_BYTES_PER_GAME, psutil.virtual_memory().available
        if needed > free:
            raise VenablesError(
                f"{self.count:,} games need about {needed / 1e9:,.1f} GB of memory, and "
                f"{free / 1e9:.1f} GB is free. Ask for fewer, or use `venables simulate --out FILE`."
            )
        finished: list[Games] = []
        try:
            with closing(self.chunks()) as chunks:
                for chunk in chunks:
                    finished.append(chunk)
        except BaseException as error:
            _partial = self.series.frame(0, finished)
            advice = f"vn.partial_results() has the {counted(len(_partial), 'game')} finished so far."
            if isinstance(error, KeyboardInterrupt):
                raise KeyboardInterrupt(f"Stopped. {advice}") from None
            if finished:
                error.add_note(advice)
            raise
        return self.series.frame(0, finished)

    def chunks(self) -> Generator[Games, None, None]:
        """The games, in order."""
        if not self.count:
            return
        if isinstance(self.executor, ProcessPoolExecutor):
            _check_sendable(self.series)
        self.series.prepare()
        threads = ThreadPoolExecutor(self._workers)
        pool = self.executor or (threads if self.series.releases_gil else _InThisThread())
        ahead = 1 if isinstance(pool, _InThisThread) else 2 * self._workers
        pending: deque[tuple[int, Future[tuple[Games, float]]]] = deque()
        handed_out, size = 0, 1
        bar = tqdm(
            total=self.count, unit=" games", unit_scale=True, delay=2, leave=False, disable=not self.progress
        )
        try:
            while pending or handed_out < self.count:
                while len(pending) < ahead and handed_out < self.count:
                    # Chunks shrink toward the end, so that the workers finish together.
                    count = max(1, min(size, (self.count - handed_out) // ahead))
                    pending.append((count, pool.submit(_timed, self.series.play, handed_out, count)))
                    handed_out += count
                count, future = pending[0]
                chunk, seconds = result_of(future, lambda: bar.update(0))
                pending.popleft()
                size = min(int(count * _CHUNK_SECONDS / max(seconds, 1e-6)), 16 * count, _MAX_CHUNK)
                bar.update(count)
                yield chunk
        finally:
            bar.close()
            for _, future in pending:
                future.cancel()
            threads.shutdown(wait=False)


@plain_signature
def partial_results() -> pd.DataFrame:
    """The finished games of the latest simulation that was interrupted or failed.

    Example:
        >>> def broken(game, rng):
        ...     raise KeyError("oops")
        >>> try:
        ...     vn.simulate(10, players=(broken, "random"))
        ... except vn.PlayerError:
        ...     print(len(vn.partial_results()))
        0
    """
    if _partial is None:
        raise VenablesError("No simulation has stopped early, so there are no partial results.")
    return _partial


class _InThisThread(Executor):
    """For Python players: threads would not speed them up, and here they can be interrupted and debugged."""

    def submit(self, work: Callable[..., T], /, *args: object, **_: object) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(work(*args))
        return future


def _check_sendable(series: object) -> None:
    """A process pool would otherwise fail with a message about pickling, or simply break."""

    class Inspector(pickle.Pickler):
        def reducer_override(self, value: object) -> Any:
            in_a_notebook = not hasattr(sys.modules["__main__"], "__file__")
            if in_a_notebook and callable(value) and getattr(value, "__module__", None) == "__main__":
                raise pickle.PicklingError("it was defined in a notebook")
            return NotImplemented

    try:
        Inspector(io.BytesIO()).dump(series)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise VenablesError(
            f"This player cannot be sent to other processes: {error}. Define it in a module that they "
            "can import, use Dask, or leave out executor=."
        ) from None


def _timed(play: Callable[[int, int], Games], first: int, count: int) -> tuple[Games, float]:
    began = time.perf_counter()
    return play(first, count), time.perf_counter() - began


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
