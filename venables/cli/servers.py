"""Starting the servers that show the notebooks."""

import codecs
import os
import subprocess
import sys
from collections.abc import Sequence


def hand_over(module: str, options: Sequence[str]) -> int:
    """Become the server, so that Ctrl-C and other signals reach it directly."""
    # -P keeps a learner's random.py from the server. Its kernels still import from their own folders.
    command = [sys.executable, "-P", "-m", module, *options]
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        os.environ["PYTHONIOENCODING"] = f"{sys.stdout.encoding}:{sys.stdout.errors}"
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)
