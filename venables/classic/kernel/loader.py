"""Loads the kernel once, in the background, compiling it if the cache is cold."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from venables.common.background import in_background, result_of

COMPILING = "Compiling the computer players. This takes about ten seconds, the first time only."


class Kernel(NamedTuple):
    play_games: Callable[..., None]
    plan_turn: Callable[..., int]


compiling = threading.Event()
_lock = threading.Lock()
_loading: Future[Kernel] | None = None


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
    import numpy as np
    from numba.core import event

    from venables.classic.engine.game import Game
    from venables.classic.kernel import games, layout, levels

    class Watcher(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            compiling.set()

        def on_end(self, _: object) -> None:
            pass

    game = Game.new(seed=0)
    arenas, states = layout.new_arena(game.rules, game.position), layout.new_state(game.position)
    space, plans = layout.new_workspace(1, arenas), np.zeros(1, layout.PLAN)
    nothing = (np.zeros(0, kind) for kind in (layout.TALLY, np.uint8, layout.TURN))
    # A first call is what makes numba compile, or read its cache.
    with event.install_listener("numba:compile", Watcher()):
        games.play_games(arenas, space, plans, states, 0, *nothing)
        games.plan_turn(arenas, space, states, levels.GREEDY, 1, 0)
    compiling.clear()
    return Kernel(games.play_games, games.plan_turn)
