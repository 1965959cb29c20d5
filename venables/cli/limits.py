"""The limits that `check` and `tournament` put on a player."""

import argparse

from venables.tournament.running import USUAL_MEMORY, USUAL_SECONDS


def add_limits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seconds",
        type=float,
        default=USUAL_SECONDS,
        help=f"CPU time for a turn; default: {USUAL_SECONDS:g}",
    )
    parser.add_argument(
        "--memory",
        type=int,
        default=USUAL_MEMORY,
        metavar="MB",
        help=f"for a player; default: {USUAL_MEMORY}",
    )
