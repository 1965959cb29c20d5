"""The cores and the memory that this process may use. A container grants less than the machine shows."""

import math
import os
from contextlib import suppress
from pathlib import Path

import loky
import psutil

# For versions 2 and 1 of Linux's control groups: the folder, its files for the limit and for the use, and the
# line of memory.stat that counts cached files, which give way when memory is needed.
_CONTROL_GROUPS = (
    (Path("/sys/fs/cgroup"), "memory.max", "memory.current", "inactive_file"),
    (Path("/sys/fs/cgroup/memory"), "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)


def cores() -> int:
    """JupyterHub states its grant in CPU_LIMIT, also where no control group shows it."""
    count: int = loky.cpu_count()
    with suppress(KeyError, ValueError, OverflowError):
        count = min(count, max(math.floor(float(os.environ["CPU_LIMIT"])), 1))
    return count


def free_memory() -> int:
    """In bytes."""
    free = [psutil.virtual_memory().available]
    for folder, limit, use, cached in _CONTROL_GROUPS:
        with suppress(OSError, ValueError):  # there is no such group, or its limit is "max"
            room = int((folder / limit).read_text()) - int((folder / use).read_text())
            free.append(room + _statistic(folder, cached))
    with suppress(KeyError, ValueError):
        free.append(int(os.environ["MEM_LIMIT"]) - psutil.Process().memory_info().rss)
    return max(min(free), 0)


def _statistic(folder: Path, name: str) -> int:
    with suppress(OSError, KeyError):
        return int(dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))[name])
    return 0
