"""`venables illustrations`: the tutorial's pictures as files."""

import argparse

from venables.classic.drawing.style import Style
from venables.classic.lessons.illustrations import export_illustrations
from venables.cli.parser import Parser
from venables.common.words import counted


def add_arguments(parser: Parser) -> None:
    parser.add_path("folder", "DIR")
    parser.add_argument("--format", type=str.lower, choices=("png", "svg", "pdf"), default="png")
    parser.add_print_options()


def run(arguments: argparse.Namespace) -> None:
    style = Style(arguments.palette, arguments.letters)
    *pictures, handout = export_illustrations(
        arguments.folder, arguments.format, style, overwrite=arguments.overwrite
    )
    print(f"Wrote {counted(len(pictures), 'picture')} and {handout.name} to {arguments.folder}.")
