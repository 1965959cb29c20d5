"""The `venables simulate` command, for both games."""

import argparse
import signal
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from multiprocessing import get_context
from typing import Any

from venables.common.files.paths import expanded
from venables.common.files.saving import refuse_existing
from venables.common.runs.results import MAX_MOVES, MAX_ROUNDS, MAX_TURNS
from venables.common.words import counted
from venables.errors import VenablesError


def _flag(meaning: str) -> dict[str, Any]:
    return {"action": "store_true", "help": meaning}


def _limit(default: int) -> dict[str, Any]:
    return {"type": int, "metavar": "N", "help": f"cut a game off as unfinished; default: {default}"}


# The options that only one game has. Those not given keep the library's defaults.
_OWN_OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "venables": {
        "start": {"metavar": "LINE", "help": "begin every game at this position"},
        "icc_wraps": _flag("the cursor may step off one edge of the ICC onto the other"),
        "diagonals": _flag("squares that share a corner are neighbors"),
        "coloring": {"help": "distinct or free"},
        "pieces": {"type": int, "help": "the size of a team"},
        "max_turns": _limit(MAX_TURNS),
        "max_moves": _limit(MAX_MOVES),
    },
    "tirnoval": {
        "colors": {
            "nargs": "+",
            "metavar": "COLOR",
            "help": "one for each player; default: clockwise from green",
        },
        "board": {"metavar": "FILE", "help": "a layout of your own"},
        "sides_only": _flag("move only across a side"),
        "supply": _flag("a chain of claims brings up marbles"),
        "duels": {"help": "eliminate, send_home or defender_out"},
        "defense": _flag("a token may rush to defend a claim; needs --duels"),
        "diceless": _flag("play without the die"),
        "center": {"type": int, "help": "marbles in the center"},
        "max_rounds": _limit(MAX_ROUNDS),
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
    parser.add_argument("--seed", type=int, help="default: a fresh one, which is printed")
    parser.add_argument("--swap-sides", action="store_true", help="play each opening from every seat")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument(
        "-o", "--out", metavar="FILE", type=expanded, help="a name that ends in .csv or .parquet"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    for game, options in _OWN_OPTIONS.items():
        group = parser.add_argument_group(f"for {game}")
        for name, settings in options.items():
            group.add_argument(f"--{name.replace('_', '-')}", default=None, **settings)


def run(arguments: argparse.Namespace) -> None:
    from venables.common.runs.runner import Run
    from venables.common.runs.streaming import stream_run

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
    from venables.classic.engine.rules import Rules
    from venables.classic.simulation.games import DEFAULT_PLAYERS, new_series
    from venables.common.options import options_of

    rules = Rules(**{name: given.pop(name) for name in options_of(Rules) if name in given})
    players = arguments.players or DEFAULT_PLAYERS
    return new_series(players, arguments.seed, rules, swap_sides=arguments.swap_sides, **given)


def _tirnoval(arguments: argparse.Namespace, given: dict[str, Any]) -> Any:
    from venables.common.options import options_of
    from venables.tirnoval.engine.board import Board
    from venables.tirnoval.engine.rules import Rules
    from venables.tirnoval.simulation.series import DEFAULT_PLAYERS, new_series

    rules = Rules(**{name: given.pop(name) for name in options_of(Rules) if name in given})
    if "board" in given:
        given["board"] = Board.load(given["board"])
    players = arguments.players or DEFAULT_PLAYERS
    return new_series(players, arguments.seed, rules, swap_sides=arguments.swap_sides, **given)
