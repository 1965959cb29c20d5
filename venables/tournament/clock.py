"""In a player's process: the CPU time that it has used, with all the processes that it has started."""

import os
import time
from contextlib import suppress

import psutil

from venables.classic.kernel import loader


def own_seconds() -> float:
    """Without the time for loading the compiled engine."""
    return time.process_time() - loader.seconds_spent()


def childrens_seconds() -> float:
    while True:
        ended, running = _of_ended_children(), _of_running_children()
        if _of_ended_children() == ended:  # or one has ended in between, and was missed
            return ended + running


def _of_ended_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _of_running_children() -> float:
    if hasattr(os, "waitid"):  # far quicker than going through all of the machine's processes
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return 0.0
    seconds = 0.0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            times = child.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds
