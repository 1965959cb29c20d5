"""Starting the servers that show the notebooks."""

import codecs
import os
import subprocess
import sys
from collections.abc import Sequence


def is_root() -> bool:
    """As one usually is in a container."""
    return hasattr(os, "geteuid") and os.geteuid() == 0


def hand_over(module: str, options: Sequence[str]) -> int:
    """Become the server, so that Ctrl-C and other signals reach it directly."""
    # -P keeps a learner's random.py from the server. Its kernels still import from their own folders.
    command = [sys.executable, "-P", "-m", module, *options]
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        os.environ["PYTHONIOENCODING"] = f"{sys.stdout.encoding}:{sys.stdout.errors}"
    if is_root():
        print("Running as root: whoever has the link with its token can act as root here.")
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)
