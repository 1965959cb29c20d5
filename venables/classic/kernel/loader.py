"""Loads each part of the kernel once, in the background, compiling it if the cache is cold."""

import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.kernel.levels import LEVELS, Recipe
from venables.common.background import in_background, result_of
from venables.errors import VenablesError

if TYPE_CHECKING:
    from venables.classic.kernel.layout import Array
    from venables.classic.kernel.master.solving import Proof

T = TypeVar("T")


def is_available() -> bool:
    """Pyodide has no numba, and so no kernel."""
    return sys.platform != "emscripten"


class KernelPart(Generic[T]):
    """Call it for what `load` returns. If the main thread has to wait for the compiler, it says so."""

    def __init__(self, load: Callable[[], T], what: str) -> None:
        # How long that takes depends on the machine, and without a cache it is needed each time.
        self.message = f"Compiling {what}, which can take a while."
        self.compiling = threading.Event()
        self.seconds_spent = 0.0
        self._load, self._lock = load, threading.Lock()
        self._loading: Future[T] | None = None
        self._loaded: T | None = None
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._finish_before_fork, after_in_child=self._reset_in_child)

    def start_loading(self) -> Future[T]:
        if not is_available():
            raise VenablesError("This needs the compiled engine, which runs in Jupyter but not in a browser.")
        with self._lock:
            if self._loading is None:
                self._loading = in_background(self._load_watched)
            return self._loading

    def __call__(self) -> T:
        if self._loaded is None:
            self._loaded = self._wait_for(self.start_loading())
        return self._loaded

    def _wait_for(self, loading: Future[T]) -> T:
        silent = threading.current_thread() is not threading.main_thread()

        def announce() -> None:
            nonlocal silent
            if self.compiling.is_set() and not silent:
                print(self.message, file=sys.stderr, flush=True)
                silent = True

        return result_of(loading, announce)

    def _load_watched(self) -> T:
        _thread.is_loading = True
        # One at a time, so that no two threads import numba and the kernel at once.
        with _one_at_a_time:
            from numba.core import event

            compiling = self.compiling

            class Watcher(event.Listener):  # type: ignore[misc]
                def on_start(self, _: object) -> None:
                    compiling.set()

                def on_end(self, _: object) -> None:
                    pass

            try:
                with event.install_listener("numba:compile", Watcher()):
                    return self._load()
            finally:
                compiling.clear()
                self.seconds_spent = time.thread_time()

    def is_loading(self) -> bool:
        return self._loading is not None and not self._loading.done()

    def _finish_before_fork(self) -> None:
        """A child would inherit half-imported modules and numba's locks, but not their thread."""
        if self._loading is not None and not hasattr(_thread, "is_loading"):
            wait([self._loading])

    def _reset_in_child(self) -> None:
        self._lock = threading.Lock()
        if self._loading is not None and not self._loading.done():
            self._loading = None


class WholeGames(NamedTuple):
    play_games: Callable[..., None]
    play_on: Callable[..., "Array"]


class Kernel(NamedTuple):
    plan_turn: Callable[[Game, Recipe, int], list[Move]]
    shortest_capture: Callable[[Game, int], tuple[Move, ...] | None]
    best_endings: Callable[[Game, int, int], list[tuple[tuple[Move, ...], tuple[str, ...]]]]


class Master(NamedTuple):
    master_turn: Callable[[Game, int, int], tuple[list[Move], int]]
    best_turn: Callable[[Game, int, int], tuple[list[Move], int]]


class Solver(NamedTuple):
    prove: "Callable[[Game, int], Proof | None]"
    look_up: "Callable[[Game], Proof | None]"


def _load_games(level: Recipe) -> WholeGames:
    from venables.classic.kernel import calls

    calls.warm_up_games(level)
    return WholeGames(calls.play_games, calls.play_on)


def _load_kernel() -> Kernel:
    from venables.classic.kernel import calls

    calls.warm_up()
    return Kernel(calls.plan_turn, calls.shortest_capture, calls.best_endings)


def _load_master() -> Master:
    from venables.classic.kernel.master import calls, traps

    _load_kernel()
    calls.warm_up()
    return Master(traps.master_turn, calls.best_turn)


def _load_solver() -> Solver:
    from venables.classic.kernel.master import solving

    solving.warm_up()
    return Solver(solving.prove, solving.look_up)


def _load_replayer() -> Callable[..., Any]:
    from venables.classic.kernel import replay

    replay.warm_up()
    return replay.replay


_thread, _one_at_a_time = threading.local(), threading.Lock()
random_games = KernelPart(partial(_load_games, LEVELS["random"]), "random play")
games = KernelPart(partial(_load_games, LEVELS["greedy"]), "the computer players' games")
kernel = KernelPart(_load_kernel, "the computer players")
master = KernelPart(_load_master, "the master")
solver = KernelPart(_load_solver, "the solver")
replayer = KernelPart(_load_replayer, "the replay of games")
PARTS = random_games, games, kernel, master, solver, replayer


def compiling_note() -> str:
    """What is being compiled just now, in a sentence for whoever waits; or nothing."""
    return next((part.message for part in PARTS if part.compiling.is_set()), "")


def is_loading() -> bool:
    return any(part.is_loading() for part in PARTS)


def seconds_spent() -> float:
    """The CPU time that loading has taken so far, which a tournament keeps off a player's clock."""
    return sum(part.seconds_spent for part in PARTS)
