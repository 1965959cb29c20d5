"""A player's process, as the referee sees it."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from venables.tournament.files import PlayerFile
from venables.tournament.records import Fault, Usage

IMPORT_SECONDS = 20.0
# A player that sleeps or waits uses no CPU time, so the clock on the wall has a limit too.
_WALL_FACTOR, _WALL_SPARE = 4, 5.0
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that sets keep their order from run to run
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "agg",
    # A library's idle threads would spin on the player's clock.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}
_FATAL = ("time", "memory", "exit")


class ForfeitError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


class PlayerProcess:
    """One thread asks it, and another calls `watch` meanwhile. It works in an empty folder of its own."""

    def __init__(self, file: PlayerFile, megabytes: int) -> None:
        self.file, self._megabytes = file, megabytes
        self.is_usable = True
        self._folder = tempfile.TemporaryDirectory(prefix="venables-", ignore_cleanup_errors=True)
        search_path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path if entry)  # noqa: PTH100
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "venables.tournament.host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(self._folder.name),
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": search_path},
            start_new_session=True,  # Ctrl-C is for the referee to act on
        )
        self._status = psutil.Process(self._child.pid)
        self._deadline: float | None = None
        self._is_loading = False
        self._broken_limit: Fault | None = None

    def ask(self, kind: str, content: object, seconds: float, usage: Usage) -> list[Any]:
        """The steps that it answers with. What it used is added to `usage`, also if it forfeits."""
        patience = _WALL_FACTOR * seconds + _WALL_SPARE
        self._deadline = time.monotonic() + patience
        try:
            reply = self._exchange((kind, seconds, content), patience)
        finally:
            self._deadline, self._is_loading = None, False
        if reply is None:
            self.is_usable = False
            raise ForfeitError(self._broken_limit or Fault("exit", "Its process ended or crashed."))
        usage.add(Usage(1, reply["seconds"], reply["seconds"], reply["output"]))
        if reply["fault"]:
            fault = Fault(*reply["fault"])
            self.is_usable = fault.reason not in _FATAL and not fault.overtime
            raise ForfeitError(fault)
        steps: list[Any] = reply["steps"]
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

    def watch(self) -> None:
        """End it if it has broken a limit that it cannot keep itself."""
        if (deadline := self._deadline) is None or self._is_loading:
            return
        with suppress(psutil.Error):
            if self._status.memory_info().rss > self._megabytes * 2**20:
                self._broken_limit = Fault("memory", f"It used more than {self._megabytes:,} MB of memory.")
        if time.monotonic() > deadline:
            message = "It gave no answer in time. Does it sleep, wait, or loop inside one long call?"
            self._broken_limit = self._broken_limit or Fault("time", message, overtime=True)
        if self._broken_limit:
            self.kill()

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
        self._folder.cleanup()
