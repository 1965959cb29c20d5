"""`venables illustrations`: the tutorial's pictures as files."""

import argparse

from venables.classic.drawing.style import Style
from venables.classic.lessons.illustrations import export_illustrations
from venables.cli.printing import add_print_options
from venables.common.files.paths import expanded
from venables.common.words import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=expanded)
    parser.add_argument("--format", type=str.lower, choices=("png", "svg", "pdf"), default="png")
    add_print_options(parser)


def run(arguments: argparse.Namespace) -> None:
    style = Style(arguments.palette, arguments.letters)
    *pictures, handout = export_illustrations(
        arguments.folder, arguments.format, style, overwrite=arguments.overwrite
    )
    print(f"Wrote {counted(len(pictures), 'picture')} and {handout.name} to {arguments.folder}.")
