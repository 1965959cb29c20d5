"""`venables handout`: a lesson file as a PDF."""

import argparse

from venables.classic.lessons.handout import handout
from venables.cli.printing import add_print_options
from venables.common.files.paths import expanded
from venables.common.files.saving import refuse_existing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", type=expanded)
    parser.add_argument("out", metavar="PDF", type=expanded)
    add_print_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if not arguments.overwrite:
        refuse_existing([arguments.out])
    handout(arguments.lesson, arguments.out, palette=arguments.palette, letters=arguments.letters)
    print(f"Wrote {arguments.out}.")
