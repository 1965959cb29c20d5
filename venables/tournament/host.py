"""The program of a player's process. It answers the referee's requests, and keeps the player's clock.

Requests come pickled from the referee. Replies go back as lines of JSON, so that no code comes with them.
"""

import faulthandler
import gc
import json
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Any, NoReturn

from venables.classic.kernel import loader
from venables.common.refereeing import RefereedGame, Toolbox
from venables.common.words import counted
from venables.errors import PlayerError, VenablesError
from venables.tournament.files import PlayerFile, imported
from venables.tournament.randomness import Randomness
from venables.tournament.records import Fault
from venables.tournament.tool_watch import ToolWatch

_MAX_TEXT = 50_000
_WATCH_SECONDS = 0.2
# A loop inside one C call stops the watcher too. If the referee is also gone, this ends the process.
_ORPHAN_SECONDS = 600
_REASONS = {SystemExit: "exit", MemoryError: "memory"}
# A player that was asked so often in one turn is not slow, but does not come to an end.
_MANY_CALLS = 40


class Host:
    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the referee to act on
        # The player must not find the referee's pipes where input() and print() look.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(self._nowhere, 0)
        os.dup2(2, 1)
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._let_go_of_pipes)
        self._sending, self._is_asked = threading.Lock(), threading.Event()
        self._game: RefereedGame | None = None
        self._began: float | None = None
        self._limit, self._modules_frozen = 0.0, 0
        # How long the game was at each call of `play` for this answer, and the state of the generator.
        self._calls: list[tuple[int, dict[str, Any]]] = []

    def _let_go_of_pipes(self) -> None:
        """Or the referee would not notice the end of this process while a child of it lives."""
        for pipe in (self._requests, self._replies):
            os.dup2(self._nowhere, pipe.fileno())

    def serve(self) -> NoReturn:
        threading.Thread(target=self._watch, daemon=True).start()
        while True:
            try:
                kind, self._limit, content = pickle.load(self._requests)
            except EOFError:
                _end()
            if kind == "import":
                self._reply([], self._import(*content))
            else:
                self._reply(*self._answer(self._catch_up(kind, content)))

    def _import(
        self, file: PlayerFile, folder: str, seed: int, toolbox: Toolbox, forbid: Sequence[str]
    ) -> Fault | None:
        """`folder` holds all of the player's own code."""
        self._file, self._folder = file, folder + os.sep
        self._tools = ToolWatch(toolbox, forbid)
        self._randomness = Randomness(self._folder, seed)
        if file.path.parent.samefile("."):  # no classmate's file is here, so its helpers come first
            sys.path.insert(0, str(file.path.parent))
        fault = self._timed(lambda: imported(file))
        self._randomness.note_generators()
        self._tools.is_strict, self._breach_on_import = True, self._tools.breach
        return fault

    def _catch_up(self, kind: str, content: Any) -> RefereedGame:
        if kind == "begin":
            self._game, seed = content
            if (loaded := len(sys.modules)) != self._modules_frozen:
                gc.freeze()  # or the collector would keep going through every library, on the player's clock
                self._modules_frozen = loaded
            self._randomness.begin(seed)
        assert self._game
        if kind == "follow":
            self._game.follow(content)
        return self._game

    def _answer(self, game: RefereedGame) -> tuple[list[Any], Fault | None]:
        def play(copy: Any, rng: Any) -> Any:
            self._calls.append((game.length(), rng.bit_generator.state))
            return imported(self._file)(copy, rng)

        length, player = game.length(), game.own_player(play, self._file.name)
        self._calls, self._tools.breach = [], self._breach_on_import
        fault = self._timed(lambda: None if self._tools.breach else game.play(player))
        if not (fault := self._forbidden() or fault):
            return game.steps_since(length), None
        if fault.reason == "illegal" and game.is_endless(length):
            message = f"It made {counted(game.length() - length, 'move')} without ending its turn."
            return [], Fault("endless", f"{message} {game.circle()}".strip())
        fault = fault._replace(message=fault.message.removesuffix(player.situation(game.game)).strip())
        return [], fault if fault.overtime else self._at_last_call(fault)

    def _at_last_call(self, fault: Fault) -> Fault:
        """So that the report shows the position that the traceback is about, and not the turn's start."""
        if not self._game or len(self._calls) < 2:
            return fault
        (began, _), (reached, rng) = self._calls[0], self._calls[-1]
        return fault._replace(steps=self._game.steps_since(began)[: reached - began], rng=rng)

    def _timed(self, work: Callable[[], object]) -> Fault | None:
        self._began = began = _clock()
        self._is_asked.set()
        try:
            work()
        except BaseException as error:
            return self._fault_of(error)
        return self._overtime("") if _clock() - began > self._limit else None

    def _fault_of(self, error: BaseException) -> Fault:
        is_ours = isinstance(error, VenablesError)
        cause = error.__cause__ if is_ours else error
        if cause is None:
            is_illegal = isinstance(error, PlayerError)
            return (
                Fault("illegal", str(error))
                if is_illegal
                else Fault("error", str(error), cause="no function")
            )
        reason = next((word for kind, word in _REASONS.items() if isinstance(cause, kind)), "error")
        trace = self._trace(traceback.extract_tb(cause.__traceback__))
        is_uncalled = isinstance(cause, TypeError) and not trace
        trace += "".join(traceback.format_exception_only(cause))
        message = str(error) if is_ours else f"It raised {type(cause).__name__}."
        return Fault(reason, message, trace, cause="arguments" if is_uncalled else type(cause).__name__)

    def _forbidden(self) -> Fault | None:
        if not (self._game and self._tools.breach):
            return None
        name, stack = self._tools.breach
        return Fault("forbidden", f"It called {name}, which this tournament forbids.", self._trace(stack))

    def _overtime(self, trace: str) -> Fault:
        used = f"It used more than {self._limit:g} s of CPU time"
        if not self._game:
            return Fault("time", f"{used} to import.", trace, overtime=True, cause="slow import")
        calls, circle = len(self._calls), self._game.circle()
        message = f"{used} for one {self._game.answer}, in {counted(calls, 'call')} of play. {circle}".strip()
        if circle or calls >= _MANY_CALLS:  # where it was just then says nothing
            return Fault("endless" if circle else "time", message, overtime=True, cause="endless")
        fault = Fault("time", message, trace, overtime=True)
        return self._at_last_call(fault) if trace else fault

    def _trace(self, frames: traceback.StackSummary) -> str:
        """The frames from the player's first on, without those that only watch it."""
        watchers = os.path.dirname(__file__) + os.sep  # noqa: PTH120
        own = dropwhile(lambda frame: frame.filename != str(self._file.path), frames)
        if not (kept := list(own)):  # its `play` comes from a helper
            kept = list(dropwhile(lambda frame: not frame.filename.startswith(self._folder), frames))
        return "".join(traceback.format_list([it for it in kept if not it.filename.startswith(watchers)]))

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
            self._reply([], self._overtime(self._trace(stack)))
        else:
            self._send({"loading": is_loading})  # which also shows whether the referee is still there

    def _reply(self, steps: list[Any], fault: Fault | None) -> None:
        began, self._began = self._began, None
        if began is None:
            return  # the other thread has replied
        if fault:
            fault = fault._replace(message=fault.message[:_MAX_TEXT], trace=fault.trace[-_MAX_TEXT:])
        if threading.current_thread() is threading.main_thread():  # which may be stuck inside a print
            for stream in (sys.stdout, sys.stderr):
                with suppress(Exception):  # the player may have put anything there
                    stream.flush()
        calls = sorted(self._tools.called)
        self._send({"steps": steps, "fault": fault, "seconds": _clock() - began, "calls": calls})

    def _send(self, message: dict[str, Any]) -> None:
        try:
            with self._sending:
                self._replies.write(f"{json.dumps(message)}\n".encode())
                self._replies.flush()
        except OSError:
            _end()


def _clock() -> float:
    return time.process_time() - loader.seconds_spent()


def _end() -> NoReturn:
    """The referee is gone, so nobody else would end the processes that the player has started."""
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    Host().serve()
