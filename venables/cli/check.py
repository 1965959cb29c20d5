"""`venables check`: what is wrong with a player's file, and about how strong it is."""

import argparse
import sys
import textwrap
from collections.abc import Mapping
from itertools import takewhile

from venables.cli.games import add_game_options, add_limits, game_options
from venables.cli.parser import Parser
from venables.common.files.listing import on_disk
from venables.common.files.reading import read_errors
from venables.common.refereeing import Cure
from venables.common.runs.interrupts import on_termination
from venables.common.words import counted, listed
from venables.tournament.cures import cure_for
from venables.tournament.forfeits import Forfeits, forfeits_of
from venables.tournament.records import Usage
from venables.tournament.results import Results
from venables.tournament.running import Options, play_tournament, printable
from venables.tournament.summary import player_summaries, scores_by_pair

_GAMES, _OUTPUT_SHOWN, _WIDTH = 8, 300, 100
# Between these scores, so few games cannot tell two players apart.
_WEAKER, _STRONGER = 0.3, 0.7


def add_arguments(parser: Parser) -> None:
    parser.add_path(
        "file", "FILE", "a .py file with a function play(game, rng), or the folder or zip to hand in"
    )
    parser.add_argument("--games", type=int, default=_GAMES, help=f"against each level; default: {_GAMES}")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    add_limits(parser)
    add_game_options(parser, only_rules=True)


def run(arguments: argparse.Namespace) -> int:
    game, rules, _ = game_options(arguments)
    limits = arguments.seconds, arguments.memory, arguments.forbid
    options = Options(arguments.game, arguments.games, game.ladder, True, 2, *limits, arguments.seed, rules)
    with read_errors(arguments.file, ""):
        entries = on_disk(arguments.file.resolve(strict=True))
    with on_termination():
        results = play_tournament(entries, options, None, None, None, sys.stderr.isatty())
    for fault in results.intake.left_out.values():
        lines = [fault.trace, *_cure(cure_for(fault, results.event.settings))]
        print(printable("\n".join(lines)), file=sys.stderr)
    if results.intake.left_out:
        return 1

    for name, summary in player_summaries(results).items():
        faults = [line for kind in forfeits_of(results, name, summary) for line in _fault(kind)]
        lines = faults or ["No faults: it finished every game within the limits."]
        lines += [*_usage(summary.usage, arguments.seconds), "", *_strength(results, name)]
        print(printable("\n".join(lines)))
    return int(results.games["forfeit"].notna().any())


def _indented(text: str) -> str:
    return textwrap.indent(text.rstrip(), "    ")


def _cure(cure: Cure) -> list[str]:
    return [textwrap.fill(f"What to do: {cure.text}", _WIDTH), *([_indented(cure.code)] if cure.code else [])]


def _fault(kind: Forfeits) -> list[str]:
    heading = f"{kind.heading}: {counted(len(kind.rows), 'game')} forfeited."
    if not kind.standstill:
        return [heading, *_cure(kind.cure), ""]
    return [
        heading,
        _indented(f"{kind.fault.message}\n{kind.fault.trace}{kind.standstill.situation}"),
        *_cure(kind.cure),
        "This sets up the position, and asks your player again:",
        _indented(f"{kind.replay}\n\n{kind.retry}"),
        "",
    ]


def _usage(usage: Usage, limit: float) -> list[str]:
    lines = []
    if usage.turns:
        lines += [
            f"A turn took {usage.mean:.3f} s on average and {usage.longest:.3f} s at most, "
            f"of {limit:g} s allowed.",
            f"Of the toolkit's own players and searches, it called {listed(usage.calls or ['none'])}.",
        ]
    if usage.output:
        lines += ["It prints, beginning with:", _indented(usage.output[:_OUTPUT_SHOWN])]
    return lines


def _strength(results: Results, name: str) -> list[str]:
    pairs, levels = scores_by_pair(results).to_dict("index"), results.event.yardsticks
    forfeited_to = results.games.loc[results.games["forfeited_by"] == name, "winner"].tolist()
    lines = ["Its points, with a half for a draw, and its score with a 95% interval:"]
    for level in levels:
        games, score, low, high = pairs[name, level].values()
        points = f"{score * games:4g} of {games}  {score:4.0%} ({low:.0%} to {high:.0%})"
        forfeits = f", with {forfeited_to.count(level)} forfeited" if level in forfeited_to else ""
        lines.append(f"  against {level:9} {points}{forfeits}")
    if forfeited_to:
        return [*lines, "A forfeit counts as a loss, so mend the faults before you judge its strength."]
    return [*lines, verdict({level: pairs[name, level]["score"] for level in levels})]


def verdict(scores: Mapping[str, float]) -> str:
    """Where a player stands on the ladder, from its scores against the levels, the weakest first."""
    levels = list(scores)
    below = list(takewhile(lambda level: scores[level] > _STRONGER, levels))
    above = list(takewhile(lambda level: scores[level] < _WEAKER, reversed(levels)))[::-1]
    between = [level for level in levels if level not in below + above]
    is_placed = len(between) == 1 and _WEAKER <= scores[between[0]] <= _STRONGER
    groups = {
        "stronger than": below,
        "about as strong as": between if is_placed else [],
        "weaker than": above,
    }
    words = "; ".join(f"{words} {listed(group)}" for words, group in groups.items() if group)
    doubt = f"These games do not place it among {listed(between)}. " if between and not is_placed else ""
    return f"{f'It seems {words}. ' if words else ''}{doubt}For a surer answer, raise --games."
