"""`venables tournament`: a folder of players against each other."""

import argparse
import sys

from venables.cli.games import BUILT_IN_PLAYERS, add_game_options, add_limits, game_options
from venables.cli.parser import Parser
from venables.common.runs.interrupts import on_termination
from venables.common.words import counted
from venables.tournament.running import (
    REPORT,
    TABLE,
    USUAL_GAMES,
    Options,
    play_tournament,
    players_in,
    printable,
)
from venables.tournament.summary import leaderboard


def add_arguments(parser: Parser) -> None:
    parser.add_path(
        "folder", "FOLDER", "its .py files are run with all your rights: this is no security sandbox"
    )
    parser.add_path(
        "--out",
        "DIR",
        f"a folder for {TABLE} and the report; with the same one, only the missing games are played",
    )
    parser.add_argument("--games", type=int, help=f"for each line-up; default: about {USUAL_GAMES}")
    parser.add_argument("--yardsticks", nargs="+", default=(), metavar="NAME", help=BUILT_IN_PLAYERS)
    parser.add_argument("--gauntlet", action="store_true", help="each file meets only the yardsticks")
    parser.add_argument("--seats", type=int, default=2, help="players in a game; Tirnoval takes up to 5")
    parser.add_argument("--seed", type=int, help="default: that of --out, or else a fresh one")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    add_limits(parser)
    add_game_options(parser, only_rules=True)


def run(arguments: argparse.Namespace) -> None:
    _, rules, _ = game_options(arguments)
    given = {name: getattr(arguments, name) for name in Options.__annotations__ if name != "rules"}
    with on_termination():
        paths, options = players_in(arguments.folder), Options(**given, rules=rules)
        results = play_tournament(paths, options, arguments.out, arguments.workers, None, sys.stderr.isatty())

    total, new = len(results.games), results.newly_played
    print(f"{counted(total, 'game')} with seed {results.event.settings.seed}; {new:,} were played now.")
    board = leaderboard(results)[["place", "player", "games", "rating", "low", "high", "score", "forfeits"]]
    text = board.to_string(index=False, float_format="{:z.0f}".format, formatters={"score": "{:.0%}".format})
    print(printable(text))
    if arguments.out:
        print(f"Wrote {arguments.out / TABLE}. Open {arguments.out / REPORT} for the report.")
