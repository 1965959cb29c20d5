"""The work that a pool has under way. A simulation and a tournament both hand out their games through it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from venables.common.runs.pools import Pool

K = TypeVar("K")
T = TypeVar("T")

# Short, because interrupts are deferred meanwhile.
_POLL_SECONDS = 0.05


class Tasks(Generic[K, T]):
    """Each task has a key, which says what it is for."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._keys: dict[Future[T], K] = {}
        self._arrivals: SimpleQueue[Future[T]] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys.values())

    def submit(self, key: K, work: Callable[..., T], *arguments: object) -> None:
        future = self.pool.submit(work, *arguments)
        self._keys[future] = key
        future.add_done_callback(self._arrivals.put)

    def is_at_work(self) -> bool:
        return self.pool.is_at_work(self._keys)

    def next_done(self) -> tuple[K, Future[T]] | None:
        """Wait a moment for a task to finish, fail or be cancelled, and take it off the list."""
        try:
            future = self._arrivals.get(timeout=_POLL_SECONDS)
        except Empty:
            return None
        return self._keys.pop(future), future

    def all_done(self) -> list[tuple[K, Future[T]]]:
        """For a run that is stopping: take those that are done by now, in place of `next_done`."""
        return [(self._keys.pop(future), future) for future in list(self._keys) if future.done()]

    def withdraw(self, is_unwanted: Callable[[K], bool]) -> None:
        """Call off these tasks, unless they have begun."""
        for future, key in self._keys.items():
            if is_unwanted(key):
                self.pool.withdraw(future)

    def abandon(self) -> None:
        """Cancel all that can be cancelled, even if it has begun."""
        for future in self._keys:
            future.cancel()
