"""The `venables simulate` command, for both games."""

import argparse
import sys
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext

from venables.cli.games import BUILT_IN_PLAYERS, add_game_options, game_options
from venables.cli.parser import Parser
from venables.common.description import Description
from venables.common.files.listing import is_python_file
from venables.common.files.paths import expanded
from venables.common.files.reading import located
from venables.common.files.saving import refuse_existing
from venables.common.runs.interrupts import deferred, on_termination
from venables.common.runs.processes import worker_processes
from venables.common.runs.runner import Run
from venables.common.runs.streaming import stream_run
from venables.common.seats import Seated
from venables.common.tables.columns import PLAYER_COLUMNS
from venables.common.words import counted
from venables.tournament.files import PlayerFile, imported, read_player


def add_arguments(parser: Parser) -> None:
    parser.add_argument("count", type=int, help="how many games")
    parser.add_argument(
        "--players", nargs="+", metavar="NAME", help=f"a .py file, or a level: {BUILT_IN_PLAYERS}"
    )
    parser.add_argument("--seed", type=int, help="default: a fresh one, which is printed")
    parser.add_argument("--swap-sides", action="store_true", help="play each opening from every seat")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument(
        "-o", "--out", metavar="FILE", type=expanded, help="a name that ends in .csv or .parquet"
    )
    parser.add_overwrite()
    add_game_options(parser, only_rules=False)


def run(arguments: argparse.Namespace) -> int:
    game, rules, given = game_options(arguments)
    files = {name: _file_player(name, game) for name in filter(is_python_file, arguments.players or ())}
    players = [files.get(name, name) for name in arguments.players or game.series.default_players]
    series = game.series(players, arguments.seed, rules, arguments.swap_sides, **given)

    games = Run([series], arguments.count, arguments.workers, progress=sys.stderr.isatty())
    refuse_existing(arguments.out, overwrite=arguments.overwrite)
    from venables.analysis.proportions import RateCounter  # slow to import, and workers do without it

    counter = RateCounter(list(PLAYER_COLUMNS[: len(players)]))
    with on_termination(), deferred(), _executor(games) as games.executor:
        stream_run(games, arguments.out, counter.add)

    destination = f", written to {arguments.out}" if arguments.out else ""
    print(f"{counted(games.count, 'game')} with seed {series.seed}{destination}.")
    if games.count:
        print(counter.table().to_string(index=False, float_format="{:.4f}".format))
    return 0


def _file_player(name: str, game: Description[Seated]) -> PlayerFile:
    file = read_player(expanded(name), game.series.roster)
    with located(name):
        imported(file)
    return file


def _executor(games: Run[Seated]) -> AbstractContextManager[Executor | None]:
    """Plain Python needs processes to use more than one core."""
    workers = min(games.thread_count, games.count)
    if games.series[0].releases_gil or workers <= 1:
        return nullcontext()
    return worker_processes(workers)
