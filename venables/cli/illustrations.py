"""`venables illustrations`: the tutorial's pictures as files."""

import argparse

from venables.classic.drawing.style import figure_style
from venables.classic.lessons.handout import handout
from venables.classic.lessons.illustrations import illustration_scene
from venables.classic.lessons.pictures import picture_names
from venables.cli.parser import Parser
from venables.common.drawing.figure import save_scene
from venables.common.files.saving import refuse_existing
from venables.common.words import counted


def add_arguments(parser: Parser) -> None:
    parser.add_path("folder", "DIR")
    parser.add_argument("--format", type=str.lower, choices=("png", "svg", "pdf"), default="png")
    parser.add_print_options()


def run(arguments: argparse.Namespace) -> None:
    folder, style = arguments.folder, figure_style(arguments.palette, arguments.letters)
    pictures = {name: folder / f"{name}.{arguments.format}" for name in picture_names()}
    pdf = folder / "handout.pdf"
    refuse_existing(*pictures.values(), pdf, overwrite=arguments.overwrite)
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in pictures.items():
        save_scene(illustration_scene(name, style), path)
    handout(None, pdf, palette=style.palette, letters=style.letters)
    print(f"Wrote {counted(len(pictures), 'picture')} and {pdf.name} to {folder}.")
