"""`venables check`: what is wrong with a player's file, and about how strong it is."""

import argparse
import sys
import textwrap

import pandas as pd

from venables.analysis.frames import points_by_seat
from venables.cli.games import add_game_options, add_limits, game_options
from venables.cli.parser import Parser
from venables.common.runs.interrupts import on_termination
from venables.common.words import counted, listed
from venables.tournament.report import HEADINGS
from venables.tournament.results import Results
from venables.tournament.running import Options, play_tournament, printable
from venables.tournament.summary import PlayerSummary, player_summaries

_GAMES, _OUTPUT_SHOWN = 8, 300
# Between these scores, so few games cannot tell two players apart.
_WEAKER, _STRONGER = 0.3, 0.7


def add_arguments(parser: Parser) -> None:
    parser.add_path("file", "FILE", "a .py file with a function play(game, rng)")
    parser.add_argument("--games", type=int, default=_GAMES, help=f"against each level; default: {_GAMES}")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    add_limits(parser)
    add_game_options(parser, only_rules=True)


def run(arguments: argparse.Namespace) -> int:
    game, rules, _ = game_options(arguments)
    ladder, limits = game.refereeing.ladder, (arguments.seconds, arguments.memory)
    options = Options(arguments.game, arguments.games, ladder, True, 2, *limits, arguments.seed, rules)
    with on_termination():
        results = play_tournament([arguments.file], options, None, None, None, sys.stderr.isatty())
    if results.left_out:
        (fault,) = results.left_out.values()
        print(printable(fault.trace), end="", file=sys.stderr)
        return 1

    ((name, summary),) = player_summaries(results).items()
    lines = [
        *_faults(results, summary),
        *_usage(summary, arguments.seconds),
        *_strength(results.games, name, ladder),
    ]
    print(printable("\n".join(lines)))
    return 1 if summary.forfeits else 0


def _faults(results: Results, summary: PlayerSummary) -> list[str]:
    lines = []
    for (reason, _), rows in summary.forfeits.items():
        lines.append(f"{HEADINGS[reason]}: {counted(len(rows), 'game')} forfeited.")
        fault = results.records[rows[0]].fault
        if fault and reason != "withdrawn":
            lines.append(textwrap.indent(f"{fault.message}\n{fault.trace}", "  "))
    return lines or ["No faults: it finished every game within the limits."]


def _usage(summary: PlayerSummary, limit: float) -> list[str]:
    usage, lines = summary.usage, []
    if usage.turns:
        mean = usage.seconds / usage.turns
        lines.append(
            f"A turn took {mean:.3f} s on average and {usage.longest:.3f} s at most, of {limit:g} s allowed."
        )
    if usage.output:
        lines += ["It prints, beginning with:", textwrap.indent(usage.output[:_OUTPUT_SHOWN], "  ")]
    return lines


def _strength(games: pd.DataFrame, name: str, ladder: tuple[str, ...]) -> list[str]:
    own = games[(games["first_player"] == name) | (games["second_player"] == name)]
    seats = points_by_seat(own)
    scores = 1 - seats.groupby("_player")["_score"].mean()[list(ladder)]
    count = len(own) // len(ladder)
    lines = [f"  against {level:9} {score * count:4g} of {count}" for level, score in scores.items()]
    groups = {
        "stronger than": scores[scores > _STRONGER],
        "about as strong as": scores[scores.between(_WEAKER, _STRONGER)],
        "weaker than": scores[scores < _WEAKER],
    }
    verdict = "; ".join(f"{words} {listed(part.index)}" for words, part in groups.items() if len(part))
    return [
        "",
        "Its points, with a half for a draw:",
        *lines,
        f"It seems {verdict}. So few games give only a rough idea.",
    ]
