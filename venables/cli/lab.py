"""`venables lab`: a working folder with the notebooks in it, shown in JupyterLab."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from venables.cli import servers
from venables.cli.parser import Parser
from venables.common.files.paths import bundled
from venables.common.files.saving import write_bytes
from venables.common.words import counted

START_PAGE = "start.ipynb"


def add_arguments(parser: Parser) -> None:
    about = "default: %(default)s. Files already there are kept. Options after it go to JupyterLab"
    parser.add_path("folder", "DIR", about, nargs="?", default=Path("venables-notebooks"))


def run(arguments: argparse.Namespace) -> int:
    if copied := copy_notebooks(arguments.folder):
        print(f"Copied {counted(len(copied), 'file')} to {arguments.folder}.")
    return servers.hand_over("jupyterlab", _options(arguments.folder, arguments.passed_on))


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy in the notebooks that the folder lacks, and return them. Nothing there is replaced."""
    top = bundled(START_PAGE).parent
    sources = [
        top / START_PAGE,
        *sorted(top.glob("tutorials/[!.]*.*")),
        *sorted(top.glob("notebooks/[!.]*.*")),
        # The games that the studies read.
        *sorted(path for kind in ("csv*", "parquet", "zip") for path in top.glob(f"data/*.{kind}")),
        top / "data/strategy.toml",
    ]
    copied = []
    for source in filter(Path.is_file, sources):
        target = folder / source.relative_to(top)
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            # Bytes alone: a read-only install must not give read-only notebooks.
            write_bytes(target, source.read_bytes())
            copied.append(target)
    return copied


def _options(folder: Path, options: Sequence[str]) -> list[str]:
    defaults = {
        "--ServerApp.root_dir": str(folder.resolve()),
        # The simple interface starts without the file browser, which would fill a phone's screen.
        "--LabApp.default_url": f"/doc/tree/{START_PAGE}",
    }
    given = {option.partition("=")[0] for option in options}
    if "--notebook-dir" in given:
        defaults.clear()
    if servers.is_root() and "--allow-root" not in given:
        defaults["--ServerApp.allow_root"] = "True"
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    return [*ours, *options]
