"""The `venables` command."""

import argparse
import sys
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

from venables import __version__, _workspace
from venables._words import counted
from venables.drawing.style import PALETTES, Style
from venables.errors import VenablesError

_DEFAULT_FOLDER = "venables-notebooks"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    passed_on: list[str] = []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        # Split by hand: argparse would take the 9000 of `--port 9000` for the folder.
        own = list(takewhile(lambda word: not word.startswith("-"), words))
        words, passed_on = own, words[len(own) :]
    arguments = _parser().parse_args(words, argparse.Namespace(passed_on=passed_on))
    try:
        return arguments.run(arguments) or 0
    except VenablesError as error:
        print(f"venables: {error}", file=sys.stderr)
    except OSError as error:
        print(f"venables: {error.filename or 'error'}: {error.strerror or error}", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="venables", description="Learn, draw and study the strategy game Venables.")
    parser.add_argument("--version", action="version", version=f"venables {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], int | None], summary: str, example: str
    ) -> _Parser:
        added = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=f"example:\n  venables {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        added.set_defaults(run=run)
        return added

    lab = command(
        "lab", _lab, "copy the notebooks to a folder and open JupyterLab there", "my-folder --port 9000"
    )
    lab.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path(_DEFAULT_FOLDER),
        help="default: %(default)s. Files already there are kept. Options after it go to JupyterLab",
    )

    pictures = command(
        "illustrations",
        _illustrations,
        "write the tutorial's 16 pictures and a PDF handout",
        "out --format svg",
    )
    pictures.add_argument("folder", metavar="DIR", type=Path)
    pictures.add_argument("--format", type=str.lower, choices=("png", "svg", "pdf"), default="png")
    _add_print_options(pictures)
    return parser


def _add_print_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--palette", type=str.lower, choices=PALETTES, default="standard")
    parser.add_argument(
        "--no-letters", dest="letters", action="store_false", help="leave out the color letters"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist")


def _lab(arguments: argparse.Namespace) -> int:
    if copied := _workspace.copy_notebooks(arguments.folder):
        print(f"Copied {counted(len(copied), 'file')} to {arguments.folder}.")
    return _workspace.run(_workspace.lab_command(arguments.folder, arguments.passed_on))


def _illustrations(arguments: argparse.Namespace) -> None:
    from venables.lessons.export import export_illustrations

    style = Style(arguments.palette, arguments.letters)
    *pictures, handout = export_illustrations(
        arguments.folder, arguments.format, style, overwrite=arguments.overwrite
    )
    print(f"Wrote {counted(len(pictures), 'picture')} and {handout.name} to {arguments.folder}.")
