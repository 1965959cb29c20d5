"""The workers of a run: how many an executor has, and whether they have begun."""

import io
import math
import pickle
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from venables.common import checks
from venables.common.runs import interrupts
from venables.common.runs.machine import cores
from venables.errors import VenablesError

T = TypeVar("T")

_RECOUNT_SECONDS = 1.0


class Pool:
    """Any executor. One that does not show its size is judged by how much work it gets done at once."""

    # Handing out a chunk takes a part of this time, so chunks that come faster leave workers waiting.
    seconds_between_chunks = 0.005

    def __init__(self, executor: Executor, guess: int) -> None:
        self._executor, self._guess = executor, guess
        self._began = time.monotonic()

    def size(self, seconds_played: float) -> int:
        at_once = seconds_played / max(time.monotonic() - self._began, 0.001)
        return max(self._guess, math.ceil(at_once))

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        with interrupts.allowed():  # it may block until it has room
            return self._executor.submit(work, *arguments)

    def is_at_work(self, futures: Iterable[Future[Any]]) -> bool:
        return any(future.running() for future in futures)

    def withdraw(self, future: Future[Any]) -> None:
        """Cancel work, unless it has begun."""
        future.cancel()


class _FixedPool(Pool):
    """A pool of threads or processes, from the standard library or from loky."""

    def size(self, seconds_played: float) -> int:
        return int(self._executor._max_workers)  # type: ignore[attr-defined]

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        return self._executor.submit(work, *arguments)


class _Cluster(Pool):
    """Dask's executor. Its workers come and go, and its futures never say that they are running."""

    seconds_between_chunks = 0.08
    _threads, _counted = 0, -math.inf

    def size(self, seconds_played: float) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with interrupts.allowed():
                self._threads = sum(self._executor._client.nthreads().values())  # type: ignore[attr-defined]
            self._counted = time.monotonic()
        return max(self._threads, 1)

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        # Otherwise Dask digests the players for every chunk, and may answer with an earlier run's failure.
        return self._executor.submit(work, *arguments, pure=False)

    def is_at_work(self, futures: Iterable[Future[Any]]) -> bool:
        return self._threads > 0

    def withdraw(self, future: Future[Any]) -> None:
        """Dask would also drop work that has begun, and its finished games with it."""


def pool_of(executor: Executor, guess: int) -> Pool:
    """The executor interface has no size, so this goes by what the common ones keep."""
    if hasattr(getattr(executor, "_client", None), "nthreads"):
        return _Cluster(executor, guess)
    if isinstance(getattr(executor, "_max_workers", None), int):
        return _FixedPool(executor, guess)
    return Pool(executor, guess)


def check_sendable(work: object, executor: Executor | None) -> None:
    """A process pool would otherwise fail with a message about pickling, or simply break."""
    if not isinstance(executor, ProcessPoolExecutor):
        return

    class Inspector(pickle.Pickler):
        def reducer_override(self, value: object) -> Any:
            in_a_notebook = not hasattr(sys.modules["__main__"], "__file__")
            if in_a_notebook and callable(value) and getattr(value, "__module__", None) == "__main__":
                raise pickle.PicklingError("it was defined in a notebook")
            return NotImplemented

    try:
        Inspector(io.BytesIO()).dump(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise VenablesError(
            f"This player cannot be sent to other processes: {error}. Define it in a module that they "
            "can import, use loky or Dask, or leave out executor=."
        ) from None


def checked_workers(workers: int | None, executor: Executor | None) -> int:
    """How many threads a run may use, once the user's `workers` and `executor` have been checked."""
    if executor is not None:
        checks.instance("executor", executor, Executor, "For Dask, pass client.get_executor().")
    return cores() if workers is None else checks.integer("workers", workers, 1, 4096)
