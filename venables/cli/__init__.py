"""The `venables` command. Each of its commands is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from importlib import import_module
from itertools import takewhile

from venables import __version__
from venables.cli.parser import Parser
from venables.common.runs.interrupts import Terminated
from venables.errors import VenablesError

# For each command, what it does and an example. Only the one that is called is imported.
COMMANDS = {
    "lab": ("copy the notebooks to a folder and open JupyterLab there", "my-folder --port 9000"),
    "app": (
        "serve the home page from this computer; other options go to Voilà",
        "--lesson my.toml --port 9000",
    ),
    "site": (
        "write the home page as a static site, which needs nothing installed",
        "public --lesson my.toml",
    ),
    "illustrations": ("write the tutorial's 16 pictures and a PDF handout", "out --format svg"),
    "handout": ("print a lesson file as a PDF with an answer key", "my.toml my.pdf"),
    "progress": ("show how far each learner of a class has got", "handed-in --out class.html"),
    "replay": ("print a saved game's turns and result", "game.json --gif game.gif"),
    "simulate": (
        "play many games, print the rates and write the games to a file",
        "100000 --players planner greedy --swap-sides --seed 1 --out games.parquet",
    ),
    "check": ("try a player's file under a tournament's limits, and say how strong it is", "my_player.py"),
    "tournament": (
        "play a class's hand-ins against each other, and write marks and a report",
        "download.zip --yardsticks greedy planner --seed 1 --out results",
    ),
}
_INTERRUPTED, _TERMINATED = 130, 143


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status.

    Args:
        argv: Its words, without the program's name. By default, those of this process.

    Example:
        >>> from venables.cli import main
        >>> main(["simulate", "0", "--seed", "1"])
        0 games with seed 1.
        0
    """
    words = list(sys.argv[1:] if argv is None else argv)
    passed_on: list[str] = []
    is_server = words[:1] in (["lab"], ["app"])
    if is_server and not {"-h", "--help"} & set(words):
        # Split by hand: argparse would take the 9000 of `--port 9000` for the folder.
        own = list(takewhile(lambda word: not word.startswith("-"), words))
        words, passed_on = own, words[len(own) :]
    try:
        with _checked_output(), nullcontext() if is_server else _workers_ignore_this_folder():
            arguments = _parser(words).parse_args(words, argparse.Namespace(passed_on=passed_on))
            return arguments.run(arguments) or 0
    except VenablesError as error:
        print(f"venables: {error}", file=sys.stderr)
    except KeyboardInterrupt as interrupt:
        print(f"venables: {str(interrupt) or 'Stopped.'}", file=sys.stderr)
        return _TERMINATED if isinstance(interrupt, Terminated) else _INTERRUPTED
    except BrokenPipeError:  # as under `| head`, which has seen enough
        pass
    except OSError as error:
        print(f"venables: {error.filename or 'error'}: {error.strerror or error}", file=sys.stderr)
    return 1


@contextmanager
def _checked_output() -> Iterator[None]:
    """A character that the code page lacks is spelled out, and output with nowhere to go fails only once."""
    if not isinstance(sys.stdout, io.TextIOWrapper):
        yield
        return
    sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again at exit
            raise


@contextmanager
def _workers_ignore_this_folder() -> Iterator[None]:
    """A new Python searches the current folder first, where a learner's random.py would hide its own."""
    if "PYTHONSAFEPATH" in os.environ:
        yield
        return
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTHONSAFEPATH"]


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = Parser(
        prog="venables",
        description="Learn, draw and study the strategy games Venables and Tirnoval.",
        epilog="examples:\n  venables lab\n  venables simulate 10000 --players greedy random",
    )
    parser.add_argument("--version", action="version", version=f"venables {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (summary, example) in COMMANDS.items():
        epilog = f"example:\n  venables {name} {example}"
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, allow_abbrev=False
        )
        if words[:1] == [name]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
