"""`venables replay`: a saved game of either kind, in words."""

import argparse

from venables.analysis.games import GAMES
from venables.cli.printing import add_print_options
from venables.common.files.paths import expanded
from venables.common.files.reading import format_of
from venables.common.files.saving import refuse_existing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=expanded)
    parser.add_argument("--gif", type=expanded, help="also write the game as an animation")
    add_print_options(parser)


def run(arguments: argparse.Namespace) -> None:
    by_format = {game.record_format: game for game in GAMES.values()}
    # For a file of neither kind, the main game's reader says what is wrong.
    game = by_format.get(format_of(arguments.file), GAMES["venables"])
    played = game.load(arguments.file)
    if arguments.gif:
        from venables.analysis.animation import save_gif  # matplotlib, which a transcript does without

        if not arguments.overwrite:
            refuse_existing([arguments.gif])
        save_gif(played, arguments.gif, palette=arguments.palette, letters=arguments.letters)
    print(*game.transcript(played), sep="\n")
