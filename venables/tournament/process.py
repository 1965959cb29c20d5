"""A player's process, as the referee sees it."""

import errno
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

from venables.common.refereeing import Made
from venables.tournament.event import Settings
from venables.tournament.files import PlayerFile
from venables.tournament.records import MAX_OUTPUT, Fault, Usage

IMPORT_SECONDS = 20.0
# A player that sleeps or waits uses no CPU time, so the clock on the wall has a limit too.
_WALL_FACTOR, _WALL_SPARE = 4, 5.0
# Looking for a process's children means going through all of the machine's. So it is seldom done while
# the answers come quickly.
_FAMILY_SECONDS, _FAMILY_SECONDS_IF_QUICK = 0.2, 3.0
_MAX_REPORT = 4_000
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that sets keep their order from run to run
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    "PYTHONSAFEPATH": "",  # a script that a player starts finds the modules beside it
    "MPLBACKEND": "agg",
    # A library's idle threads would spin on the player's clock.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENFILE)
_FATAL = ("time", "memory", "exit")


class ForfeitError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


class PlayerProcess:
    """One thread asks it, and another calls `watch` meanwhile. It works in a copy of its own files."""

    def __init__(self, file: PlayerFile, settings: Settings) -> None:
        self.file, self._settings = file, settings
        self.is_usable = True
        self._scratch = tempfile.TemporaryDirectory(prefix="venables-", ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name).resolve()
        try:
            self._copy = file.copy_into(self._folder)
        except (OSError, ValueError) as error:
            self._scratch.cleanup()
            if getattr(error, "errno", None) in _OUT_OF_ROOM:  # which is not the student's fault
                raise
            message = f"Its files cannot be unpacked: {getattr(error, 'strerror', None) or error}."
            raise ForfeitError(Fault("error", message, cause="names")) from error
        self._printed, self._room = tempfile.TemporaryFile(buffering=0), MAX_OUTPUT  # noqa: SIM115
        libraries = [os.path.abspath(entry) for entry in sys.path if entry]  # noqa: PTH100
        self._hidden = _any_of(
            [self._folder, file.path.parent, Path(__file__).parents[2], *map(Path, libraries)]
        )
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "venables.tournament.host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            cwd=self._copy.parent,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(libraries)},
            # Ctrl-C is for the referee to act on. Windows heeds the second of these, and others the first.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._status = psutil.Process(self._child.pid)
        self._family, self._family_seen, self._asked = [self._status], 0.0, 0.0
        self._deadline: float | None = None
        self._is_loading = False
        self._broken_limit: Fault | None = None

    def load(self) -> None:
        """Have it import the player. A loose file runs where it lies, unless this is another machine."""
        path, settings = self.file.path, self._settings
        path, folder = (
            (path, path.parent) if path.is_absolute() and path.exists() else (self._copy, self._folder)
        )
        file, toolbox = replace(self.file, path=path, belongings=()), settings.description.toolbox
        content = file, str(folder), settings.seed % 2**32, toolbox, settings.forbid
        self.ask("import", content, IMPORT_SECONDS, Usage())
        self._room = MAX_OUTPUT

    def ask(self, kind: str, content: object, seconds: float, usage: Usage) -> list[Made]:
        """The steps that it answers with. What it used is added to `usage`, also if it forfeits."""
        patience = _WALL_FACTOR * seconds + _WALL_SPARE
        self._asked = time.monotonic()
        self._deadline = self._asked + patience
        try:
            reply = self._exchange((kind, seconds, content), patience)
        finally:
            self._deadline, self._is_loading = None, False
        usage.output += self._take_output()
        if reply is None:
            self.is_usable = False
            raise ForfeitError(
                self._broken_limit or Fault("exit", "Its process ended or crashed.", cause="crash")
            )
        usage.add(Usage(1, reply["seconds"], reply["seconds"], calls=reply["calls"]))
        if reply["fault"]:
            fault = Fault(*reply["fault"])
            self.is_usable = fault.reason not in _FATAL and not fault.overtime
            message, trace = (self._hidden.sub("", text) for text in (fault.message, fault.trace))
            raise ForfeitError(fault._replace(message=message[:_MAX_REPORT], trace=trace[-_MAX_REPORT:]))
        steps: list[Made] = reply["steps"]
        return steps

    def _exchange(self, request: object, patience: float) -> dict[str, Any] | None:
        assert self._child.stdin
        assert self._child.stdout
        with suppress(OSError, ValueError):  # it has died, or has written over its pipe
            self._child.stdin.write(pickle.dumps(request))
            self._child.stdin.flush()
            for line in self._child.stdout:
                message: dict[str, Any] = json.loads(line)
                if "steps" in message:
                    return message
                self._is_loading = message["loading"]
                if self._is_loading:
                    self._deadline = time.monotonic() + patience
        return None

    def _take_output(self) -> str:
        """What it has printed since the last time, as far as there is room. Both sides share one offset."""
        if not self._printed.tell():
            return ""
        self._printed.seek(0)
        printed = self._printed.read(8 * self._room).decode(errors="replace")
        self._printed.seek(0)
        self._printed.truncate()
        text = self._hidden.sub("", printed)[: self._room]
        self._room -= len(text)
        return text

    def watch(self) -> None:
        """End it if it has broken a limit that it cannot keep itself."""
        if (deadline := self._deadline) is None or self._is_loading:
            return
        if self._is_too_large():
            self._broken_limit = Fault("memory", f"It used more than {self._settings.memory:,} MB of memory.")
        if time.monotonic() > deadline:
            message = "It gave no answer in time. Does it sleep, wait, or loop inside one long call?"
            self._broken_limit = self._broken_limit or Fault("time", message, overtime=True, cause="asleep")
        if self._broken_limit:
            self.kill()

    def _is_too_large(self) -> bool:
        """Together with its children. Forked processes share most of their memory, which counts once."""
        due = min(
            max(self._asked, self._family_seen) + _FAMILY_SECONDS,
            self._family_seen + _FAMILY_SECONDS_IF_QUICK,
        )
        if time.monotonic() > due:
            with suppress(psutil.Error):
                self._family = [self._status, *self._status.children(recursive=True)]
            self._family_seen = time.monotonic()
        sizes, limit = {}, self._settings.memory * 2**20
        for process in self._family:
            with suppress(psutil.Error):
                sizes[process] = process.memory_info().rss
        if sum(sizes.values()) > limit:  # only then is the slower measure needed
            for process in sorted(sizes, key=sizes.__getitem__)[:-1]:
                sizes[process] = 0
                with suppress(psutil.Error):
                    sizes[process] = process.memory_full_info().uss
        return sum(sizes.values()) > limit

    def is_alive(self) -> bool:
        return self.is_usable and self._child.poll() is None

    def kill(self) -> None:
        """Together with any processes that it has started."""
        self.is_usable = False
        with suppress(psutil.Error):
            for process in self._status.children(recursive=True):
                process.kill()
        if hasattr(os, "killpg"):  # which also finds those whose parent has ended
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._child:  # closes its pipes, and waits for it
            pass
        self._printed.close()
        self._scratch.cleanup()


def _any_of(folders: list[Path]) -> re.Pattern[str]:
    """Finds the lecturer's folders in a text, also as `repr` writes them."""
    names = {str(folder) for folder in folders if folder.is_absolute() and folder.name}
    names |= {repr(name)[1:-1] for name in names}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?:{longest_first})(?:[/\\]+|(?![\w.-]))")
