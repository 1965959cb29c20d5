"""The `venables simulate` command, for both games."""

import argparse
import signal
import sys
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from venables.analysis.games import GAMES
from venables.common.description import PLAYER_COLUMNS, Description
from venables.common.files.paths import expanded
from venables.common.files.saving import refuse_existing
from venables.common.options import Option, options_of
from venables.common.runs.interrupts import Terminated, held, on_termination
from venables.common.runs.processes import worker_processes
from venables.common.runs.runner import Run
from venables.common.runs.streaming import stream_run
from venables.common.words import counted
from venables.errors import VenablesError

_TERMINATED = 128 + signal.SIGTERM


def add_arguments(parser: argparse.ArgumentParser) -> None:
    rosters = "; ".join(f"for {name}, {', '.join(game.roster.names)}" for name, game in GAMES.items())
    parser.add_argument("count", type=int, help="how many games")
    parser.add_argument("--game", type=str.lower, choices=GAMES, default="venables")
    parser.add_argument("--players", nargs="+", metavar="NAME", help=rosters)
    parser.add_argument("--seed", type=int, help="default: a fresh one, which is printed")
    parser.add_argument("--swap-sides", action="store_true", help="play each opening from every seat")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument(
        "-o", "--out", metavar="FILE", type=expanded, help="a name that ends in .csv or .parquet"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    for name, game in GAMES.items():
        group = parser.add_argument_group(f"for {name}")
        for option, settings in _flags_of(game).items():
            group.add_argument(_flag(option), default=None, **settings)


def run(arguments: argparse.Namespace) -> int:
    game = GAMES[arguments.game]
    every_option = [option for any_game in GAMES.values() for option in _flags_of(any_game)]
    given = {option: value for option in every_option if (value := getattr(arguments, option)) is not None}
    if foreign := given.keys() - _flags_of(game).keys():
        raise VenablesError(f"{_flag(min(foreign))} is not an option of {arguments.game}. See --game.")
    rules = game.rules(**{option: given.pop(option) for option in options_of(game.rules) if option in given})
    players = arguments.players or game.default_players
    series = game.series(game, players, arguments.seed, rules, arguments.swap_sides, **given)

    games = Run([series], arguments.count, arguments.workers, progress=sys.stderr.isatty())
    if arguments.out and not arguments.overwrite:
        refuse_existing([arguments.out])
    from venables.analysis.shares import RateCounter  # slow to import, and workers do without it

    counter = RateCounter(list(PLAYER_COLUMNS[: len(players)]))
    try:
        with on_termination(), held(), _executor(games) as games.executor:
            stream_run(games, arguments.out, counter.add)
    except Terminated as ending:
        print(f"venables: {str(ending) or 'Stopped.'}", file=sys.stderr)
        return _TERMINATED

    destination = f", written to {arguments.out}" if arguments.out else ""
    print(f"{counted(games.count, 'game')} with seed {series.seed}{destination}.")
    if games.count:
        print(counter.table().to_string(index=False, float_format="{:.4f}".format))
    return 0


def _flags_of(game: Description) -> dict[str, Any]:
    return {**{name: _settings(option) for name, option in options_of(game.rules).items()}, **game.flags}


def _settings(option: Option) -> dict[str, Any]:
    if isinstance(option.values, range):
        return {"help": option.help, "type": int, "metavar": "N"}
    return {"help": option.help} if option.values else {"help": option.help, "action": "store_true"}


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _executor(games: Run) -> AbstractContextManager[Executor | None]:
    """Plain Python needs processes to use more than one core."""
    workers = min(games.width, games.count)
    if games.series[0].releases_gil or workers <= 1:
        return nullcontext()
    return worker_processes(workers)
