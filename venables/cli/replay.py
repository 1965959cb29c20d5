"""`venables replay`: a saved game of either kind, in words."""

import argparse

from venables.analysis.games import GAMES, MAIN_GAME
from venables.cli.parser import Parser
from venables.common.files.formats import format_in
from venables.common.files.reading import read_text
from venables.common.files.saving import refuse_existing
from venables.common.seats import seating_lines, seating_of


def add_arguments(parser: Parser) -> None:
    parser.add_path("file", "FILE")
    parser.add_path("--gif", "GIF", "also write the game as an animation")
    parser.add_print_options()


def run(arguments: argparse.Namespace) -> None:
    by_format = {game.commands.record_format: game for game in GAMES.values()}
    game = by_format.get(format_in(read_text(arguments.file)), MAIN_GAME)
    played = game.commands.load(arguments.file)
    if arguments.gif:
        from venables.analysis.animation import save_gif  # matplotlib, which a transcript does without

        refuse_existing(arguments.gif, overwrite=arguments.overwrite)
        save_gif(played, arguments.gif, palette=arguments.palette, letters=arguments.letters)
    print(*seating_lines(seating_of(played)), *game.commands.transcript(played), sep="\n")
