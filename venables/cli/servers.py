"""Starting the servers that show the notebooks."""

import os
import subprocess
import sys
from collections.abc import Sequence


def hand_over(module: str, options: Sequence[str]) -> int:
    """Become the server, so that Ctrl-C and other signals reach it directly."""
    command = [sys.executable, "-m", module, *options]
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)
