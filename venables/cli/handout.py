"""`venables handout`: a lesson file as a PDF."""

import argparse

from venables.analysis.handout import handout
from venables.cli.parser import Parser
from venables.common.files.saving import refuse_existing


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "lesson", metavar="LESSON", help="a lesson file; or venables or tirnoval, for that game's tutorial"
    )
    parser.add_path("out", "PDF")
    parser.add_print_options()


def run(arguments: argparse.Namespace) -> None:
    refuse_existing(arguments.out, overwrite=arguments.overwrite)
    handout(arguments.lesson, arguments.out, palette=arguments.palette, letters=arguments.letters)
    print(f"Wrote {arguments.out}.")
