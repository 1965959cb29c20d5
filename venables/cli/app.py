"""`venables app`: the widgets as a page without code."""

import argparse
import importlib.util
import os
from pathlib import Path

from venables.cli import servers
from venables.errors import VenablesError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(arguments: argparse.Namespace) -> int:
    if importlib.util.find_spec("voila") is None:
        raise VenablesError("The app needs Voilà. Install it with: pip install voila")
    os.environ["VENABLES_APP_FOLDER"] = str(Path.cwd())
    page = Path(__file__).with_name("app.ipynb")
    return servers.hand_over("voila", [str(page), "--Voila.ip=127.0.0.1", "--token", *arguments.passed_on])
