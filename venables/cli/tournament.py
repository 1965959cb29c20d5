"""`venables tournament`: a class's players against each other."""

import argparse
import sys

from venables.cli.games import BUILT_IN_PLAYERS, add_game_options, add_limits, game_options
from venables.cli.parser import Parser
from venables.common.files.downloads import entries_in
from venables.common.runs.interrupts import on_termination
from venables.common.words import counted, listed
from venables.tournament.intake import MARKS, REPORT, TABLE, intake_text
from venables.tournament.running import USUAL_GAMES, Options, play_tournament, printable
from venables.tournament.summary import callers_by_tool, leaderboard, player_summaries


def add_arguments(parser: Parser) -> None:
    parser.add_path(
        "folder",
        "FOLDER",
        "a folder or a zip of hand-ins, or several downloads. "
        "They are run with all your rights: this is no security sandbox",
        nargs="+",
    )
    parser.add_path(
        "--out",
        "DIR",
        f"a folder for {MARKS}, {TABLE} and the report; with the same one, only the missing games are played",
    )
    parser.add_argument(
        "--dry-run",
        action="store_true",
        help="list who handed in what and which file would play; run nothing",
    )
    parser.add_argument(
        "--pattern",
        metavar="REGEX",
        help="how another platform names its files, with the groups student, and perhaps id, file and upload",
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
        entries, options = entries_in(arguments.folder), Options(**given, rules=rules)
        if arguments.dry_run:
            print(printable(intake_text(options.intake(entries))))
            return
        results = play_tournament(
            entries, options, arguments.out, arguments.workers, None, sys.stderr.isatty()
        )

    new = f"{results.newly_played:,} {'was' if results.newly_played == 1 else 'were'} played now"
    print(f"{counted(results.played, 'game')} with seed {results.event.settings.seed}; {new}.")
    if results.walkovers:
        print(f"Withdrawn players forfeited {len(results.walkovers):,} more without playing.")
    board = leaderboard(results)[["place", "player", "games", "rating", "low", "high", "score", "forfeits"]]
    text = board.to_string(index=False, float_format="{:z.0f}".format, formatters={"score": "{:.0%}".format})
    print(printable(text))
    for tool, names in callers_by_tool(player_summaries(results)).items():
        print(printable(f"{tool} was called by {listed(names)}."))
    if results.intake.left_out:
        print(printable(f"Could not play: {listed(results.intake.left_out)}."))
    if out := arguments.out:
        print(f"Wrote {out / MARKS} and {out / TABLE}. Open {out / REPORT} for the report.")
