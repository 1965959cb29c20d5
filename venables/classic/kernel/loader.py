"""Loads the kernel once, in the background, compiling it if the cache is cold."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.kernel.levels import Recipe
from venables.common.background import in_background, result_of

COMPILING = "Compiling the computer players. This takes about ten seconds, the first time only."


class Kernel(NamedTuple):
    play_games: Callable[..., None]
    plan_turn: Callable[[Game, Recipe, int], list[Move]]


compiling = threading.Event()
_lock = threading.Lock()
_loading: Future[Kernel] | None = None
_loading_thread: threading.Thread | None = None


def start_loading() -> Future[Kernel]:
    global _loading
    with _lock:
        if _loading is None:
            _loading = in_background(_load)
        return _loading


def kernel() -> Kernel:
    """The loaded kernel. If the main thread has to wait for the compiler, it says so."""
    silent = threading.current_thread() is not threading.main_thread()

    def announce() -> None:
        nonlocal silent
        if compiling.is_set() and not silent:
            print(COMPILING, file=sys.stderr, flush=True)
            silent = True

    return result_of(start_loading(), announce)


def _load() -> Kernel:
    global _loading_thread
    _loading_thread = threading.current_thread()

    from numba.core import event

    from venables.classic.kernel import calls, games

    class Watcher(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            compiling.set()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Watcher()):
        calls.warm_up()
    compiling.clear()
    return Kernel(games.play_games, calls.plan_turn)


def _finish_before_fork() -> None:
    """A child would inherit half-imported modules and numba's locks, but not the thread that holds them."""
    if _loading is not None and threading.current_thread() is not _loading_thread:
        wait([_loading])


def _reset_in_child() -> None:
    global _lock, _loading
    _lock = threading.Lock()
    if _loading is not None and not _loading.done():
        _loading = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_before_fork, after_in_child=_reset_in_child)
