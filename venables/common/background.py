"""Work on a thread of its own, which neither blocks an interrupt nor holds up the exit."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

T = TypeVar("T")
_POLL_MILLISECONDS = 150
# Long enough for most work, which then needs no further round trip; short enough not to be felt.
_BRIEF_WAIT_SECONDS = 0.04


def in_background(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    if sys.platform == "emscripten":  # a browser has no threads, but all of Python is off the page's there
        run()
    else:
        threading.Thread(target=run, daemon=True).start()
    return future


def result_of(future: Future[T], meanwhile: Callable[[], object] = lambda: None) -> T:
    # In short waits, because Windows cannot interrupt a long one.
    while not wait([future], timeout=0.1).done and not future.cancelled():
        meanwhile()
    return future.result()


class BackgroundTask(Generic[T]):
    """One piece of a widget's work at a time. The page's ticks ask after it, so no click waits for it."""

    _future: Future[T] | None = None

    @property
    def is_under_way(self) -> bool:
        return self._future is not None

    @property
    def delay(self) -> int | None:
        """In how many milliseconds to ask again. None if nothing is under way."""
        return _POLL_MILLISECONDS if self.is_under_way else None

    def start(self, work: Callable[[], T]) -> None:
        """Earlier work that is still under way goes on in its place."""
        self._future = self._future or in_background(work)

    def finished(self) -> Future[T] | None:
        """The work, if it is done. It is handed over only once."""
        future = self._future
        if future is None or not wait([future], _BRIEF_WAIT_SECONDS).done:
            return None
        self._future = None
        return future
