"""A working folder with the notebooks in it, and the servers that show them."""

import importlib.util
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from venables.common.files.paths import bundled
from venables.common.files.saving import replacing
from venables.errors import VenablesError

START_PAGE = "start.ipynb"


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy in the notebooks that the folder lacks, and return them. Nothing there is replaced."""
    top = bundled(START_PAGE).parent
    sources = [
        top / START_PAGE,
        *sorted(top.glob("tutorials/[!.]*.*")),
        *sorted(top.glob("notebooks/[!.]*.*")),
    ]
    copied = []
    for source in filter(Path.is_file, sources):
        target = folder / source.relative_to(top)
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            # Bytes alone: a read-only install must not give read-only notebooks.
            with replacing(target) as scratch:
                scratch.write_bytes(source.read_bytes())
            copied.append(target)
    return copied


def lab_command(folder: Path, options: Sequence[str]) -> list[str]:
    defaults = {
        "--ServerApp.root_dir": str(folder.resolve()),
        "--LabApp.default_url": f"/lab/tree/{START_PAGE}",
    }
    given = {option.partition("=")[0] for option in options}
    if "--notebook-dir" in given:
        defaults.clear()
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    return [sys.executable, "-m", "jupyterlab", *ours, *options]


def app_command(options: Sequence[str]) -> list[str]:
    if importlib.util.find_spec("voila") is None:
        raise VenablesError("The app needs Voilà. Install it with: pip install voila")
    os.environ["VENABLES_APP_FOLDER"] = str(Path.cwd())
    page = Path(__file__).with_name("app.ipynb")
    return [sys.executable, "-m", "voila", str(page), "--Voila.ip=127.0.0.1", "--token", *options]


def run(command: Sequence[str]) -> int:
    """Hand over to the command, so that Ctrl-C and other signals reach it directly."""
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(command[0], list(command))
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130
