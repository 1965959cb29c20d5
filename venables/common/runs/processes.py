"""Worker processes that end with the process that started them, however it ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import loky


@contextmanager
def worker_processes(count: int) -> Iterator[Executor]:
    """loky keeps within the limit that Windows sets, and can end workers in the middle of a game."""
    executor = loky.ProcessPoolExecutor(
        count, context=multiprocessing.get_context("spawn"), initializer=_follow_parent
    )
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
