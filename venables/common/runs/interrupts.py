"""Lets a run choose where an interrupt lands, so that no finished game is dropped or written twice."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from types import FrameType

Handler = Callable[[int, FrameType | None], object]

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Terminated(KeyboardInterrupt):
    """The system asked the process to end, as `kill`, a batch scheduler or a closed terminal does."""


class _State(threading.local):
    """Signals reach the main thread only, so what other threads set here has no effect."""

    def __init__(self) -> None:
        self.is_deferring = False
        self.waiting: list[Callable[[], object]] = []


_state = _State()


@contextmanager
def deferred() -> Iterator[None]:
    """An interrupt waits for `deliver`, for `allowed`, or for the end of the outermost such block."""
    if _state.is_deferring:
        yield
        return
    with ExitStack() as stack:
        for number in (signal.SIGINT, *_ENDINGS):
            if callable(handler := signal.getsignal(number)):
                stack.enter_context(_handled(number, partial(_receive, handler)))
        _state.is_deferring = True
        try:
            yield
        except BaseException:
            _state.waiting.clear()  # the work is stopping anyway, and its error says what was kept
            raise
        finally:
            _state.is_deferring = False
    deliver()


@contextmanager
def allowed() -> Iterator[None]:
    """Inside `deferred`, a stretch that an interrupt may cut short."""
    before = _state.is_deferring
    try:
        _state.is_deferring = False
        deliver()
        yield
    finally:
        _state.is_deferring = before


def deliver() -> None:
    while _state.waiting:
        _state.waiting.pop()()


def on_termination() -> AbstractContextManager[object]:
    """Raise `Terminated` where the process would simply have ended."""

    def stop(number: int, frame: FrameType | None) -> None:
        raise Terminated

    stack = ExitStack()
    for number in _ENDINGS:
        if signal.getsignal(number) == signal.SIG_DFL:
            stack.enter_context(_handled(number, stop))
    return stack


@contextmanager
def _handled(number: int, handler: Handler) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


def _receive(handler: Handler, number: int, frame: FrameType | None) -> None:
    if _state.is_deferring:
        _state.waiting.append(partial(handler, number, None))
    else:
        handler(number, frame)


def _release() -> None:
    """A forked worker never reaches the end of the block that it was forked in."""
    _state.is_deferring, _state.waiting = False, []


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_release)
