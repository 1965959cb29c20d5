"""The `venables` command."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

from venables import __version__
from venables.classic.drawing.style import Style
from venables.classic.engine.game import load, split_turns
from venables.cli import simulate as simulate_command
from venables.cli import workspace
from venables.common.drawing.look import PALETTES
from venables.common.files.paths import expanded
from venables.common.files.reading import format_of
from venables.common.files.saving import refuse_existing
from venables.common.words import counted
from venables.errors import VenablesError

_DEFAULT_FOLDER = "venables-notebooks"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    passed_on: list[str] = []
    if words[:1] in (["lab"], ["app"]) and not {"-h", "--help"} & set(words):
        # Split by hand: argparse would take the 9000 of `--port 9000` for the folder.
        own = list(takewhile(lambda word: not word.startswith("-"), words))
        words, passed_on = own, words[len(own) :]
    arguments = _parser().parse_args(words, argparse.Namespace(passed_on=passed_on))
    try:
        return arguments.run(arguments) or 0
    except VenablesError as error:
        print(f"venables: {error}", file=sys.stderr)
    except KeyboardInterrupt as interrupt:
        print(f"venables: {str(interrupt) or 'Stopped.'}", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as under `| head`, which has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"venables: {error.filename or 'error'}: {error.strerror or error}", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="venables",
        description="Learn, draw and study the strategy games Venables and Tirnoval.",
        epilog="examples:\n  venables lab\n  venables simulate 10000 --players greedy random",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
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
        type=expanded,
        default=Path(_DEFAULT_FOLDER),
        help="default: %(default)s. Files already there are kept. Options after it go to JupyterLab",
    )

    command(
        "app", _app, "serve the tutorial and play as a page without code; options go to Voilà", "--port 9000"
    )

    pictures = command(
        "illustrations",
        _illustrations,
        "write the tutorial's 16 pictures and a PDF handout",
        "out --format svg",
    )
    pictures.add_argument("folder", metavar="DIR", type=expanded)
    pictures.add_argument("--format", type=str.lower, choices=("png", "svg", "pdf"), default="png")
    _add_print_options(pictures)

    handout = command(
        "handout", _handout, "print a lesson file as a PDF with an answer key", "my.toml my.pdf"
    )
    handout.add_argument("lesson", metavar="LESSON", type=expanded)
    handout.add_argument("out", metavar="PDF", type=expanded)
    _add_print_options(handout)

    replay = command("replay", _replay, "print a saved game's turns and result", "game.json --gif game.gif")
    replay.add_argument("file", metavar="FILE", type=expanded)
    replay.add_argument("--gif", type=expanded, help="also write the game as an animation")
    _add_print_options(replay)

    simulate = command(
        "simulate",
        simulate_command.run,
        "play many games, print the rates and write the games to a file",
        "100000 --players planner greedy --swap-sides --seed 1 --out games.parquet",
    )
    simulate_command.add_arguments(simulate)
    return parser


def _add_print_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--palette", type=str.lower, choices=PALETTES, default="standard")
    parser.add_argument(
        "--no-letters", dest="letters", action="store_false", help="leave out the color letters"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist")


def _lab(arguments: argparse.Namespace) -> int:
    if copied := workspace.copy_notebooks(arguments.folder):
        print(f"Copied {counted(len(copied), 'file')} to {arguments.folder}.")
    return workspace.run(workspace.lab_command(arguments.folder, arguments.passed_on))


def _app(arguments: argparse.Namespace) -> int:
    return workspace.run(workspace.app_command(arguments.passed_on))


def _illustrations(arguments: argparse.Namespace) -> None:
    from venables.classic.lessons.export import export_illustrations

    style = Style(arguments.palette, arguments.letters)
    *pictures, handout = export_illustrations(
        arguments.folder, arguments.format, style, overwrite=arguments.overwrite
    )
    print(f"Wrote {counted(len(pictures), 'picture')} and {handout.name} to {arguments.folder}.")


def _handout(arguments: argparse.Namespace) -> None:
    from venables.classic.lessons.handout import handout

    if not arguments.overwrite:
        refuse_existing([arguments.out])
    handout(arguments.lesson, arguments.out, palette=arguments.palette, letters=arguments.letters)
    print(f"Wrote {arguments.out}.")


def _replay(arguments: argparse.Namespace) -> None:
    if format_of(arguments.file) == "tirnoval game":
        _replay_tirnoval(arguments)
        return
    game = load(arguments.file)
    if arguments.gif:
        from venables.classic.drawing.animation import save_gif

        if not arguments.overwrite:
            refuse_existing([arguments.gif])
        save_gif(game, arguments.gif, palette=arguments.palette, letters=arguments.letters)
    print(f"Start: {game.start}")
    for number, turn in enumerate(split_turns(game.history), start=1):
        removed = {
            "captures": turn[-1].captured,
            "sacrifices": [s for result in turn for s in result.sacrificed],
        }
        deeds = "".join(f", {verb} {' '.join(squares)}" for verb, squares in removed.items() if squares)
        first, second = map(len, turn[-1].after.pieces)
        moves = " ".join(result.move for result in turn)
        print(f"{number:4}. {turn[0].side:6} {moves}{deeds} ({first} v {second})")
    print(game.outcome or f"Unfinished: the {game.position.to_move} side is to move.")


def _replay_tirnoval(arguments: argparse.Namespace) -> None:
    from venables import tirnoval

    if arguments.gif:
        raise VenablesError("--gif is for games of Venables, and this is one of Tirnoval.")
    game = tirnoval.load(arguments.file)
    for number, turn in enumerate(game.history, start=1):
        print(f"{number:4}. {turn}")
    print(game.outcome or "Unfinished.")
