"""The parser that each command adds its arguments to, with the options that several of them have."""

import argparse
from typing import Any, NoReturn

from venables.common.drawing.look import PALETTES
from venables.common.files.paths import expanded


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")

    def add_path(self, name: str, metavar: str, help: str | None = None, **settings: Any) -> None:
        self.add_argument(name, metavar=metavar, type=expanded, help=help, **settings)

    def add_lessons(self) -> None:
        self.add_path("--lesson", "FILE", "add a lesson; may be repeated", action="append", default=[])

    def add_overwrite(self) -> None:
        self.add_argument("--overwrite", action="store_true", help="replace files that exist")

    def add_print_options(self) -> None:
        self.add_argument("--palette", type=str.lower, choices=PALETTES, default="standard")
        self.add_argument(
            "--no-letters", dest="letters", action="store_false", help="leave out the color letters"
        )
        self.add_overwrite()
