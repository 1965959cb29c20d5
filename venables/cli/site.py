"""`venables site`: the home page as a folder that any web host can serve."""

import argparse
from pathlib import Path

from venables.cli.parser import Parser
from venables.site.build import PYODIDE_VERSION, build


def add_arguments(parser: Parser) -> None:
    parser.add_path("folder", "DIR", "the folder to write into; only an earlier site's files are replaced")
    parser.add_lessons()
    parser.add_path(
        "--pyodide",
        "FOLDER",
        f"copy in Pyodide {PYODIDE_VERSION} from here, so that the site needs no other host",
    )


def run(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.folder
    size = sum(map(len, build(folder, arguments.lesson, arguments.pyodide).values()))
    print(f"Wrote the site to {folder} ({size / 1e6:.1f} MB). Any web host can serve it. To try it here:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')
