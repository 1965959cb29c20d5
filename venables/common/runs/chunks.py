"""What a worker does: it plays a chunk of games, and reports those that it finished, whatever happens."""

import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from venables.common.runs import interrupts
from venables.common.runs.series import Games, Series
from venables.common.seats import G
from venables.errors import VenablesError


@dataclass
class Failure:
    """An error that keeps its type and its causes on the way from another process."""

    error: BaseException

    def __reduce__(self) -> tuple[Any, ...]:
        chain = [self.error]
        while (cause := chain[-1].__cause__) is not None and cause not in chain:
            chain.append(cause)
        return _unpacked, ([_packed(error) for error in chain],)


class ChunkResult(NamedTuple):
    games: Games
    seconds: float
    failure: Failure | None


def play_chunk(series: Series[G], first: int, count: int, seconds: float) -> ChunkResult:
    """Play up to `count` games. After `seconds` no more are begun, so that other workers can take them."""
    began, failure = time.perf_counter(), None
    step = count if series.releases_gil else 1
    played: list[Games] = []
    try:
        with interrupts.allowed():
            for index in range(first, first + count, step):
                played.append(series.play(index, step))
                if time.perf_counter() - began > seconds:
                    break
    except BaseException as error:
        failure = Failure(error)
    if len(played) == 1:
        (games,) = played
    else:
        tallies = np.concatenate([np.zeros(0, series.tally_type), *(part.tallies for part in played)])
        games = Games(first, tallies, [script for part in played for script in part.scripts])
    return ChunkResult(games, time.perf_counter() - began, failure)


class _Packed(NamedTuple):
    """An error in three forms, of which the first that can be read is used."""

    whole: bytes
    kind: bytes
    name: str
    message: str
    frames: str


def _packed(error: BaseException) -> _Packed:
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    return _Packed(_pickled(error), _pickled(type(error)), type(error).__name__, str(error), frames)


def _pickled(value: object) -> bytes:
    try:
        return bytes(cloudpickle.dumps(value))
    except Exception:  # a user's error may hold anything, such as a lock or an open file
        return b""


def _rebuilt(packed: _Packed) -> BaseException:
    error: BaseException = RuntimeError(f"{packed.name}: {packed.message}")
    with suppress(Exception):
        kind = cloudpickle.loads(packed.kind)
        error = kind.__new__(kind, packed.message)
    with suppress(Exception):  # as when its __init__ takes other arguments than it passes on
        error = cloudpickle.loads(packed.whole)
    return error


def _unpacked(chain: list[_Packed]) -> Failure:
    errors = [_rebuilt(packed) for packed in chain]
    for error, cause in pairwise(errors):
        error.__cause__ = cause
    if len(errors) > 1 or not isinstance(errors[0], VenablesError):
        errors[-1].add_note(f"In the worker:\n{chain[-1].frames}")
    return Failure(errors[0])
