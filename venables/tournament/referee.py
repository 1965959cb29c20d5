"""Plays games between players in other processes, and checks every answer."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from venables.common.plain_data import JsonTable
from venables.common.refereeing import RefereedGame
from venables.common.runs.machine import free_memory
from venables.common.runs.series import Series
from venables.common.seats import Seated
from venables.errors import VenablesError
from venables.tournament.event import Settings
from venables.tournament.files import PlayerFile
from venables.tournament.process import ForfeitError, PlayerProcess
from venables.tournament.records import Fault, Fixture, Record, Usage

T = TypeVar("T")

_WATCH_SECONDS = 0.02
# If the watcher misses so many seconds, the machine has stood still.
_PAUSE_SECONDS = 2.0
# A player may bring the machine to a halt itself, each time.
_MOST_TRIES = 3
# Each has two pipes and a file, and macOS lets a program open 256.
_MOST_IDLE = 60
_MEMORY_TO_SPARE = 2 * 2**30


class _ClosedError(Exception):
    """The referee has been closed, so the game under way does not count."""


class Referee:
    """Several threads may use it at once. It keeps players' processes for their next games."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._idle: list[PlayerProcess] = []
        self._busy: set[PlayerProcess] = set()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._watched, self._resumed = time.monotonic(), -math.inf
        threading.Thread(target=self._watch, daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            idle, self._idle = self._idle, []
            for process in self._busy:
                process.kill()  # the thread that is asking it does the rest
        for process in idle:
            process.close()

    def try_import(self, file: PlayerFile) -> Fault | None:
        """What is wrong with a file, if it cannot be imported."""
        return self._unpaused(partial(self._import, file), lambda fault: fault)

    def _import(self, file: PlayerFile) -> Fault | None:
        try:
            self._release(self._acquire(file))
        except ForfeitError as forfeit:
            return forfeit.fault
        return None

    def play(self, players: list[PlayerFile | str], fixtures: Sequence[Fixture]) -> list[Record]:
        """Games of one line-up. It stops after one that ran out of time, since the rest may not be due."""
        series, records = self._settings.series(players), []
        with suppress(_ClosedError):
            for fixture in fixtures:
                records.append(
                    self._unpaused(partial(self._game, series, players, fixture), lambda game: game.fault)
                )
                if records[-1].is_overtime:
                    break
        return records

    def _unpaused(self, attempt: Callable[[], T], fault_in: Callable[[T], Fault | None]) -> T:
        """A fault is tried again if the machine stood still meanwhile, as when a laptop sleeps."""
        for _ in range(_MOST_TRIES):
            began, outcome = time.monotonic(), attempt()
            was_paused = time.monotonic() - self._watched > _PAUSE_SECONDS or self._resumed > began
            if not (was_paused and fault_in(outcome)):
                break
        return outcome

    def _game(self, series: Series[Seated], players: list[PlayerFile | str], fixture: Fixture) -> Record:
        refereed, seated = (
            self._settings.new_game(series, fixture[1]),
            series.seated(series.players, fixture[1]),
        )
        seed = self._settings.stream(fixture[1]).below(2**32)
        files = {file.name: file for file in players if isinstance(file, PlayerFile)}
        usage = {who.name: Usage() for who in seated if who.name in files}
        remote: dict[str, _RemotePlayer] = {}
        culprit = fault = None
        try:
            while (seat := refereed.next_seat()) is not None and not self._closed.is_set():
                who = seated[seat]
                if who.name not in usage:
                    refereed.play(who)
                    continue
                if who.name not in remote:
                    remote[who.name] = _RemotePlayer(
                        self._acquire(files[who.name]), seed ^ seat, usage[who.name]
                    )
                remote[who.name].answer(refereed, self._settings.seconds)
        except ForfeitError as forfeit:
            culprit, fault = who.name, forfeit.fault
        finally:
            for player in remote.values():
                self._release(player.process)
        if self._closed.is_set():
            raise _ClosedError
        tally, script = tally_of(series, refereed), series.script_of(refereed.game)
        return Record(fixture, tally, script, usage, culprit, fault)

    def _acquire(self, file: PlayerFile) -> PlayerProcess:
        with self._lock:
            if self._closed.is_set():
                raise _ClosedError
            kept = next((process for process in self._idle if process.file.name == file.name), None)
            if kept:
                self._idle.remove(kept)
            process = kept or PlayerProcess(file, self._settings)
            self._busy.add(process)
        if kept and not kept.is_alive():
            self._release(kept)
            return self._acquire(file)
        if not kept:
            try:
                process.load()
            except ForfeitError:
                process.is_usable = False
                self._release(process)
                raise
            self._make_room()
        return process

    def _release(self, process: PlayerProcess) -> None:
        with self._lock:
            self._busy.remove(process)
            if process.is_alive() and not self._closed.is_set():
                self._idle.append(process)
                return
        process.close()

    def _make_room(self) -> None:
        """The latest to have played goes first: in a round robin, it has the longest to wait."""
        with self._lock:
            while self._idle and (len(self._idle) > _MOST_IDLE or free_memory() < _MEMORY_TO_SPARE):
                self._idle.pop().close()

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            with self._lock:
                for process in self._busy:
                    process.watch()
            now = time.monotonic()
            if now - self._watched > _PAUSE_SECONDS:
                self._resumed = now
            self._watched = now


@dataclass
class _RemotePlayer:
    """A player's process during one game. `known` is the length of its copy of the game, once it has one."""

    process: PlayerProcess
    seed: int
    usage: Usage
    known: int | None = None

    def answer(self, refereed: RefereedGame[Seated], seconds: float) -> None:
        """Bring its copy up to date, and play its answer. It raises `ForfeitError` for any fault."""
        if self.known is None:
            steps = self.process.ask("begin", [refereed, self.seed], seconds, self.usage)
        else:
            steps = self.process.ask("follow", refereed.steps_since(self.known), seconds, self.usage)
        try:
            refereed.accept(steps)
        except VenablesError as error:  # only if it has changed the rules in its own process
            self.process.is_usable = False
            raise ForfeitError(Fault("illegal", f"The referee refused its answer. {error}")) from None
        self.known = refereed.length()


def tally_of(series: Series[Seated], refereed: RefereedGame[Seated]) -> JsonTable:
    (tally,) = np.array([series.tally_of(refereed.game)], series.tally_type)
    return {name: tally[name].tolist() for name in series.tally_type.names or ()}


def play_on_worker(
    settings: Settings, players: list[PlayerFile | str], fixtures: Sequence[Fixture]
) -> list[Record]:
    """For a worker of someone else's executor, where no process may stay behind."""
    with closing(Referee(settings)) as referee:
        return referee.play(players, fixtures)
