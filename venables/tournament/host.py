"""The program of a player's process. It answers the referee's requests, and keeps the player's clock.

Requests come pickled from the referee. Replies go back as lines of JSON, so that no code comes with them.
"""

import faulthandler
import gc
import io
import json
import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

import venables as vn
from venables.classic.kernel import loader
from venables.common.refereeing import RefereedGame
from venables.errors import PlayerError, VenablesError
from venables.tournament.files import PlayerFile, imported
from venables.tournament.records import MAX_OUTPUT, Fault

_MAX_REPORT = 4_000
_WATCH_SECONDS = 0.2
# A loop inside one C call stops the watcher too. If the referee is also gone, this ends the process.
_ORPHAN_SECONDS = 600
_REASONS = {SystemExit: "exit", MemoryError: "memory"}


class Capture(io.TextIOBase):
    """Keeps the first of what a player prints."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._room = MAX_OUTPUT

    def write(self, text: str) -> int:
        if self._room > 0:
            self._parts.append(text[: self._room])
            self._room -= len(text)
        return len(text)

    def drain(self) -> str:
        parts, self._parts = self._parts, []
        return "".join(parts)


class Host:
    file: PlayerFile

    def __init__(self) -> None:
        # The player must not find the referee's pipes where input() and print() look.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(self._nowhere, stream)
        sys.stdout = sys.stderr = self._printed = Capture()
        self._sending, self._is_asked = threading.Lock(), threading.Event()
        self._game: RefereedGame | None = None
        self._began: float | None = None
        self._limit, self._modules_frozen = 0.0, 0

    def serve(self) -> NoReturn:
        threading.Thread(target=self._watch, daemon=True).start()
        while True:
            try:
                kind, self._limit, content = pickle.load(self._requests)
            except EOFError:
                os._exit(0)
            if kind == "import":
                self.file = content
                self._reply([], self._timed(lambda: imported(self.file)))
            else:
                self._reply(*self._answer(self._catch_up(kind, content)))

    def _catch_up(self, kind: str, content: Any) -> RefereedGame:
        if kind == "begin":
            self._game, seed = content
            if (loaded := len(sys.modules)) != self._modules_frozen:
                gc.freeze()  # or the collector would keep going through every library, on the player's clock
                self._modules_frozen = loaded
            # So that even a player which ignores its generator repeats its games.
            random.seed(seed)
            np.random.seed(seed)  # noqa: NPY002
        assert self._game
        if kind == "follow":
            self._game.follow(content)
        return self._game

    def _answer(self, game: RefereedGame) -> tuple[list[Any], Fault | None]:
        length, player = game.length(), game.own_player(imported(self.file), self.file.name)
        fault = self._timed(lambda: game.play(player))
        if fault and fault.reason == "illegal" and game.is_endless(length):
            fault = fault._replace(reason="endless")
        return ([], fault) if fault else (game.steps_since(length), None)

    def _timed(self, work: Callable[[], object]) -> Fault | None:
        self._began = _clock()
        self._is_asked.set()
        try:
            work()
        except BaseException as error:
            return self._fault_of(error)
        return self._overtime("") if _clock() - self._began > self._limit else None

    def _fault_of(self, error: BaseException) -> Fault:
        is_ours = isinstance(error, VenablesError)
        cause = error.__cause__ if is_ours else error
        if cause is None:
            return Fault("illegal" if isinstance(error, PlayerError) else "error", str(error))
        reason = next((word for kind, word in _REASONS.items() if isinstance(cause, kind)), "error")
        last_line = "".join(traceback.format_exception_only(cause)).replace(
            str(self.file.path), self.file.path.name
        )
        trace = self.file.trace(traceback.extract_tb(cause.__traceback__)) + last_line
        return Fault(reason, str(error) if is_ours else f"It raised {type(error).__name__}.", trace)

    def _overtime(self, trace: str) -> Fault:
        message = (
            f"It used more than {self._limit:g} s of CPU time {'for a turn' if self._game else 'to import'}."
        )
        circle = self._game.circle() if self._game else ""
        return Fault("endless" if circle else "time", f"{message} {circle}".strip(), trace, overtime=True)

    def _watch(self) -> None:
        """It sleeps between games, since a large class has many idle processes."""
        while self._is_asked.wait():
            faulthandler.dump_traceback_later(_ORPHAN_SECONDS, exit=True, file=self._nowhere)
            self._is_asked.clear()
            time.sleep(_WATCH_SECONDS)
            if (began := self._began) is not None:
                self._is_asked.set()
                self._check_clock(began)
            faulthandler.cancel_dump_traceback_later()

    def _check_clock(self, began: float) -> None:
        is_loading = loader.is_loading()
        if not is_loading and _clock() - began > self._limit:
            stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
            self._reply([], self._overtime(self.file.trace(stack)))
        else:
            self._send({"loading": is_loading})  # which also shows whether the referee is still there

    def _reply(self, steps: list[Any], fault: Fault | None) -> None:
        began, self._began = self._began, None
        if began is None:
            return  # the other thread has replied
        if fault:
            fault = fault._replace(message=fault.message[:_MAX_REPORT], trace=fault.trace[-_MAX_REPORT:])
        self._send(
            {"steps": steps, "fault": fault, "seconds": _clock() - began, "output": self._printed.drain()}
        )

    def _send(self, message: dict[str, Any]) -> None:
        try:
            with self._sending:
                self._replies.write(f"{json.dumps(message)}\n".encode())
                self._replies.flush()
        except OSError:
            os._exit(1)


def _clock() -> float:
    return time.process_time() - loader.seconds_spent()


if __name__ == "__main__":
    # Their modules load on first use, which must not be on the clock.
    _ = vn.best_turns, vn.evaluate, vn.player
    Host().serve()
