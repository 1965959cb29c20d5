"""`venables handout`: a lesson file as a PDF."""

import argparse

from venables.classic.lessons import handout as classic
from venables.cli.parser import Parser
from venables.common.files.paths import expanded
from venables.common.files.reading import from_file
from venables.common.files.saving import refuse_existing
from venables.common.lessons.lesson import game_in
from venables.tirnoval.lessons import handout as tirnoval

_HANDOUTS = {"venables": classic.handout, "tirnoval": tirnoval.handout}


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "lesson", metavar="LESSON", help="a lesson file; or venables or tirnoval, for that game's tutorial"
    )
    parser.add_path("out", "PDF")
    parser.add_print_options()


def run(arguments: argparse.Namespace) -> None:
    refuse_existing(arguments.out, overwrite=arguments.overwrite)
    is_built_in = arguments.lesson.lower() in _HANDOUTS and not expanded(arguments.lesson).is_file()
    file = None if is_built_in else expanded(arguments.lesson)
    game = from_file(file, game_in) if file else arguments.lesson.lower()
    # For a lesson of neither game, the main game's reader says what is wrong.
    _HANDOUTS.get(game, classic.handout)(
        file, arguments.out, palette=arguments.palette, letters=arguments.letters
    )
    print(f"Wrote {arguments.out}.")
