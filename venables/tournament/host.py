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
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from venables.classic.kernel import loader
from venables.common.refereeing import Made, RefereedGame, Toolbox
from venables.common.seats import Seated
from venables.common.words import counted
from venables.errors import PlayerError, VenablesError
from venables.tournament.clock import childrens_seconds, own_seconds
from venables.tournament.files import PlayerFile, imported
from venables.tournament.randomness import Randomness
from venables.tournament.records import Fault
from venables.tournament.tool_watch import ToolWatch

_MAX_TEXT = 50_000
# The watcher looks so often within the limit, but no more often than the first and no less than the second.
_LOOKS, _WATCH_SECONDS = 10, (0.01, 0.2)
# A loop inside one C call stops the watcher too. If the referee is also gone, this ends the process.
_ORPHAN_SECONDS = 600
_REASONS = {SystemExit: "exit", MemoryError: "memory"}
# A player that was asked so often in one turn is not slow, but does not come to an end.
_MANY_CALLS = 40
_LIBRARIES = str(Path(__file__).parents[1]) + os.sep, sysconfig.get_path("purelib")
# One-off work in `play`, by a piece of the name of a file that it runs in. A compile imports much, too.
_SET_UP = {"compile in play": f"numba{os.sep}core{os.sep}dispatcher", "import in play": "<frozen importlib"}
# It is the cause of a time-out if it has taken this share of the limit.
_SET_UP_SHARE = 0.25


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
        # No answer ends while the watcher looks, or it could charge that answer's time to the next.
        self._replying, self._is_asked = threading.RLock(), threading.Event()
        self._game: RefereedGame[Seated] | None = None
        self._began: float | None = None
        self._limit, self._modules_frozen, self._answers = 0.0, 0, 0
        # The children's time when the last answer was given. What they do between turns counts for the next.
        self._childrens_before = 0.0
        # For this answer: its time at the last look, and what of it went into one-off work, and where.
        self._looked_at, self._set_up_seconds, self._set_up = 0.0, 0.0, ("", "")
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
        self._randomness = Randomness(self._folder, str(file.path), seed)
        if file.path.parent.samefile("."):  # no classmate's file is here, so its helpers come first
            sys.path.insert(0, str(file.path.parent))
        fault = self._timed(lambda: imported(file))
        self._randomness.note_generators()
        self._tools.is_strict, self._breach_on_import = True, self._tools.breach
        return fault

    def _catch_up(self, kind: str, content: Any) -> RefereedGame[Seated]:
        if kind == "begin":
            self._game, seed = content
            if (loaded := len(sys.modules)) != self._modules_frozen:
                gc.freeze()  # or the collector would keep going through every library, on the player's clock
                self._modules_frozen = loaded
            self._randomness.begin(seed)
            self._childrens_before = childrens_seconds()
        assert self._game
        if kind == "follow":
            self._game.follow(content)
        return self._game

    def _answer(self, game: RefereedGame[Seated]) -> tuple[list[Made], Fault | None]:
        def play(copy: Any, rng: Any) -> Any:
            self._calls.append((game.length(), rng.bit_generator.state))
            return imported(self._file)(copy, rng)

        length, player = game.length(), game.own_player(play, self._file.name)
        self._calls, self._tools.breach = [], self._breach_on_import
        self._answers += 1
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
        self._looked_at = self._set_up_seconds = 0.0
        self._began = began = own_seconds()
        self._is_asked.set()
        try:
            work()
        except BaseException as error:
            return self._fault_of(error)
        return self._overtime("") if self._used_since(began) > self._limit else None

    def _used_since(self, began: float) -> float:
        return own_seconds() - began + max(childrens_seconds() - self._childrens_before, 0)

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
        trace = self._trace(traceback.extract_tb(cause.__traceback__), with_last=True)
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
        if self._set_up_seconds > _SET_UP_SHARE * self._limit:
            cause, trace = self._set_up
            return Fault("time", message, trace, overtime=True, cause=cause)
        fault = Fault(
            "time", message, trace, overtime=True, cause="first answer" if self._answers == 1 else ""
        )
        return self._at_last_call(fault) if trace else fault

    def _trace(self, frames: traceback.StackSummary, *, with_last: bool = False) -> str:
        """The player's own frames, and perhaps the last. A library's many would crowd them out."""
        own = [frame for frame in frames if self._is_own(frame.filename)]
        if with_last and own and own[-1] is not frames[-1]:
            own.append(frames[-1])
        return "".join(traceback.format_list(own))

    def _is_own(self, file: str) -> bool:
        """The class's folder may also hold the toolkit, and the environment that it runs in."""
        is_beside = file.startswith(self._folder) and not file.startswith(_LIBRARIES)
        return is_beside or file == str(self._file.path)

    def _watch(self) -> None:
        """It sleeps between games, since a large class has many idle processes."""
        while self._is_asked.wait():
            faulthandler.dump_traceback_later(_ORPHAN_SECONDS, exit=True, file=self._nowhere)
            self._is_asked.clear()
            time.sleep(min(max(self._limit / _LOOKS, _WATCH_SECONDS[0]), _WATCH_SECONDS[1]))
            with self._replying:
                if (began := self._began) is not None:
                    self._is_asked.set()
                    self._check_clock(began)
            faulthandler.cancel_dump_traceback_later()

    def _check_clock(self, began: float) -> None:
        is_loading, used = loader.is_loading(), self._used_since(began)
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        if not is_loading:
            self._note_set_up(frame, used)
        if not is_loading and used > self._limit:
            self._reply([], self._overtime(self._trace(traceback.extract_stack(frame))))
        else:
            self._send({"loading": is_loading})  # which also shows whether the referee is still there

    def _note_set_up(self, frame: FrameType, used: float) -> None:
        """The time since the last look goes to whatever the player is doing now."""
        files = " ".join(outer.f_code.co_filename for outer, _ in traceback.walk_stack(frame))
        if cause := next((cause for cause, sign in _SET_UP.items() if sign in files), None):
            self._set_up_seconds += used - self._looked_at
            self._set_up = cause, self._trace(traceback.extract_stack(frame))
        self._looked_at = used

    def _reply(self, steps: list[Made], fault: Fault | None) -> None:
        with self._replying:
            began, self._began = self._began, None
        if began is None:
            return  # the other thread has replied
        if fault:
            fault = fault._replace(message=fault.message[:_MAX_TEXT], trace=fault.trace[-_MAX_TEXT:])
        if threading.current_thread() is threading.main_thread():  # which may be stuck inside a print
            for stream in (sys.stdout, sys.stderr):
                with suppress(Exception):  # the player may have put anything there
                    stream.flush()
        calls, seconds = sorted(self._tools.called), self._used_since(began)
        self._childrens_before = childrens_seconds()
        self._send({"steps": steps, "fault": fault, "seconds": seconds, "calls": calls})

    def _send(self, message: dict[str, Any]) -> None:
        try:
            with self._replying:
                self._replies.write(f"{json.dumps(message)}\n".encode())
                self._replies.flush()
        except OSError:
            _end()


def _end() -> NoReturn:
    """The referee is gone, so nobody else would end the processes that the player has started."""
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    Host().serve()
