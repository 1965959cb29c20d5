"""`venables handout`: a lesson file as a PDF."""

import argparse

from venables.analysis.games import GAMES, MAIN_GAME
from venables.cli.parser import Parser
from venables.common.files.paths import expanded
from venables.common.files.reading import from_file
from venables.common.files.saving import refuse_existing
from venables.common.lessons.lesson import game_in


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "lesson", metavar="LESSON", help="a lesson file; or venables or tirnoval, for that game's tutorial"
    )
    parser.add_path("out", "PDF")
    parser.add_print_options()


def run(arguments: argparse.Namespace) -> None:
    refuse_existing(arguments.out, overwrite=arguments.overwrite)
    is_built_in = arguments.lesson.lower() in GAMES and not expanded(arguments.lesson).is_file()
    file = None if is_built_in else expanded(arguments.lesson)
    game = from_file(file, game_in) if file else arguments.lesson.lower()
    GAMES.get(game, MAIN_GAME).handout(
        file, arguments.out, palette=arguments.palette, letters=arguments.letters
    )
    print(f"Wrote {arguments.out}.")
