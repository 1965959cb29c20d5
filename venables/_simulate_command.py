"""The `venables simulate` command, for both games."""

import argparse
import signal
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from venables._files import refuse_existing
from venables._words import counted
from venables.errors import VenablesError

_FLAG: dict[str, Any] = {"action": "store_true"}
# The options that only one game has. Those not given keep the library's defaults.
_OWN_OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "venables": {
        "start": {"metavar": "LINE", "help": "begin every game at this position"},
        "icc_wraps": _FLAG,
        "diagonals": _FLAG,
        "coloring": {"help": "distinct or free"},
        "pieces": {"type": int, "help": "the size of a team"},
        "max_turns": {"type": int},
        "max_moves": {"type": int},
    },
    "tirnoval": {
        "colors": {"nargs": "+", "metavar": "COLOR"},
        "board": {"metavar": "FILE"},
        "sides_only": _FLAG,
        "supply": _FLAG,
        "duels": {"help": "eliminate, send_home or defender_out"},
        "defense": _FLAG,
        "diceless": _FLAG,
        "center": {"type": int, "help": "marbles in the center"},
        "max_rounds": {"type": int},
    },
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("count", type=int, help="how many games")
    parser.add_argument("--game", type=str.lower, choices=_OWN_OPTIONS, default="venables")
    parser.add_argument(
        "--players",
        nargs="+",
        metavar="NAME",
        help="random, beginner, greedy, planner, expert or 'expert(nodes=5000)'; "
        "for tirnoval, up to five of random, rush, builder and planner",
    )
    parser.add_argument("--seed", type=int)
    parser.add_argument("--swap-sides", action="store_true", help="play each opening from every seat")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument("-o", "--out", metavar="FILE", type=Path, help="a name that ends in .csv or .parquet")
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    for game, options in _OWN_OPTIONS.items():
        group = parser.add_argument_group(f"for {game}")
        for name, settings in options.items():
            group.add_argument(f"--{name.replace('_', '-')}", default=None, **settings)


def run(arguments: argparse.Namespace) -> None:
    from venables.simulation.files import stream_run
    from venables.simulation.runner import Run

    given = {
        name: value
        for options in _OWN_OPTIONS.values()
        for name in options
        if (value := getattr(arguments, name)) is not None
    }
    for name in given.keys() - _OWN_OPTIONS[arguments.game].keys():
        raise VenablesError(f"--{name.replace('_', '-')} is not an option of {arguments.game}. See --game.")
    series = (_venables if arguments.game == "venables" else _tirnoval)(arguments, given)
    games = Run(series, arguments.count, arguments.workers, progress=sys.stderr.isatty())
    if arguments.out and not arguments.overwrite:
        refuse_existing([arguments.out])
    with _executor(series.releases_gil, arguments.workers) as games.executor:
        counts = stream_run(games, arguments.out)

    from venables.analysis.shares import shares

    destination = f", written to {arguments.out}" if arguments.out else ""
    print(f"{counted(games.count, 'game')} with seed {series.seed}{destination}.")
    if games.count:
        results = list(counts["result"].cat.categories)
        rates = shares(counts, list(counts.columns[:-2]), results, 0.95, weights="games")
        print(rates.to_string(index=False, float_format="{:.4f}".format))


def _executor(releases_gil: bool, workers: int | None) -> AbstractContextManager[Executor | None]:
    """Plain Python needs processes to use more than one core. They leave Ctrl-C to this one."""
    if releases_gil or workers == 1:
        return nullcontext()
    return ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))


def _venables(arguments: argparse.Namespace, given: dict[str, Any]) -> Any:
    from venables.engine.rules import Rules
    from venables.simulation.games import new_series

    start, limits = given.pop("start", None), (given.pop("max_turns", 2_000), given.pop("max_moves", 100_000))
    return new_series(
        arguments.players or ["random"] * 2,
        arguments.seed,
        Rules(**given),
        arguments.swap_sides,
        start,
        *limits,
    )


def _tirnoval(arguments: argparse.Namespace, given: dict[str, Any]) -> Any:
    from venables.tirnoval import Board, Rules
    from venables.tirnoval.simulation import new_series

    board = Board.load(given.pop("board")) if "board" in given else None
    colors, limit = given.pop("colors", None), given.pop("max_rounds", 1_000)
    return new_series(
        arguments.players or ["rush", "builder"],
        colors,
        arguments.seed,
        Rules(**given),
        board,
        arguments.swap_sides,
        limit,
    )
