"""`venables replay`: a saved game of either kind, in words."""

import argparse

from venables.analysis.animation import USUAL_PACE
from venables.analysis.games import GAMES, MAIN_GAME
from venables.cli.parser import Parser
from venables.common.drawing.look import Look
from venables.common.files.formats import format_in, read_json
from venables.common.files.reading import read_text
from venables.common.files.saving import refuse_existing
from venables.common.seats import seating_lines, seating_of


def add_arguments(parser: Parser) -> None:
    parser.add_path("file", "FILE")
    parser.add_path("--gif", "GIF", "also write the game as an animation")
    parser.add_print_options()


def run(arguments: argparse.Namespace) -> None:
    by_format = {game.record_format.name: game for game in GAMES.values()}
    game = by_format.get(format_in(read_text(arguments.file)), MAIN_GAME)
    played = read_json(arguments.file, game.game_from)
    if arguments.gif:
        refuse_existing(arguments.gif, overwrite=arguments.overwrite)
        game.save_gif(played, arguments.gif, Look(arguments.palette, arguments.letters), USUAL_PACE, None)
    print(*seating_lines(seating_of(played)), *game.transcript(played), sep="\n")
