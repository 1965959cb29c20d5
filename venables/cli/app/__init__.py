"""`venables app`: the home page, served from this computer by Voilà."""

import argparse
import importlib.util
import json
import os
from pathlib import Path

from venables.cli import servers
from venables.cli.parser import Parser
from venables.errors import VenablesError
from venables.site.build import lesson_texts

# The environment variables that tell each kernel what to show.
FOLDER, LESSONS = "VENABLES_APP_FOLDER", "VENABLES_APP_LESSONS"


def add_arguments(parser: Parser) -> None:
    parser.add_lessons()


def run(arguments: argparse.Namespace) -> int:
    if importlib.util.find_spec("voila") is None:
        raise VenablesError("The app needs Voilà. Install it with: pip install voila")
    lessons, options = _lessons_and_the_rest(arguments.passed_on)
    lesson_texts(lessons)
    os.environ[FOLDER] = str(Path.cwd())
    os.environ[LESSONS] = json.dumps([str(file.absolute()) for file in lessons])
    page = Path(__file__).with_name("app.ipynb")
    return servers.hand_over(f"{__name__}.server", [str(page), "--Voila.ip=127.0.0.1", "--token", *options])


def _lessons_and_the_rest(words: list[str]) -> tuple[list[Path], list[str]]:
    parser = Parser(add_help=False, allow_abbrev=False, exit_on_error=False)
    add_arguments(parser)
    try:
        own, rest = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise VenablesError(f"{error} (see venables app --help)") from None
    return own.lesson, rest
