"""`venables progress`: how far each learner of a class has got."""

import argparse
import sys

from venables.analysis.progress import gather_class
from venables.cli.parser import Parser
from venables.common.files.saving import refuse_existing, write_bytes
from venables.common.lessons.class_tables import class_text
from venables.common.widgets.class_grid import class_file
from venables.common.words import one_line
from venables.errors import VenablesError


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="+", help="a folder or a zip of the learners' progress files"
    )
    parser.add_path("--out", "FILE", "also write a grid of learners by exercises: .html or .csv")
    parser.add_overwrite()


def run(arguments: argparse.Namespace) -> None:
    out = arguments.out
    if out and out.suffix.lower() not in (".html", ".csv"):
        raise VenablesError(f"--out must end in .html or .csv, and {out} does not.")
    refuse_existing(out, overwrite=arguments.overwrite)
    classroom = gather_class(arguments.folder)
    for problem in classroom.problems:
        print(f"venables: warning: left out {one_line(problem)}", file=sys.stderr)
    if out:
        write_bytes(out, class_file(classroom, out.suffix.lower()))
    print(class_text(classroom))
    if out:
        print(f"\nWrote {out}.")
