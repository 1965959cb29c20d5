"""The options of the commands that draw."""

import argparse

from venables.common.drawing.look import PALETTES


def add_print_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--palette", type=str.lower, choices=PALETTES, default="standard")
    parser.add_argument(
        "--no-letters", dest="letters", action="store_false", help="leave out the color letters"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist")
