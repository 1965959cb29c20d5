"""Work on a thread of its own, which neither blocks an interrupt nor holds up the exit."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")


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
