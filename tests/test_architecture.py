"""Imports point one way."""

import ast
import re

import pytest

import venables as vn
from tests.support import ROOT

PACKAGE = ROOT / "venables"
# What each part may import, besides itself and the small modules at the top of the package.
ALLOWED = {
    "engine": set(),
    "kernel": {"engine"},
    "players": {"engine", "kernel"},
    "simulation": {"engine", "kernel", "players"},
    "analysis": set(),
    "drawing": {"engine"},
    "lessons": {"engine", "drawing"},
    "widgets": {"engine", "kernel", "players", "simulation", "analysis", "drawing", "lessons"},
    "tirnoval": {"engine", "simulation", "drawing", "lessons", "widgets"},
}
# Both are made inside a function: a game showing itself, and a tournament playing its games.
EXCEPTIONS = {
    ("engine/game.py", "drawing"),
    ("analysis/ranking.py", "players"),
    ("analysis/ranking.py", "simulation"),
}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = ((prefix + alias.name).split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "venables" and len(name) > 1)


@pytest.mark.parametrize("part", ALLOWED)
def test_a_part_imports_only_what_lies_below_it(part):
    found = {
        (path.relative_to(PACKAGE).as_posix(), other)
        for path in (PACKAGE / part).rglob("*.py")
        for other in imported_parts(path)
        if other in {*ALLOWED, "cli", "aec"} - ALLOWED[part] - {part}
    }
    assert found <= EXCEPTIONS


def test_the_modules_that_every_part_may_use_import_no_part():
    on_top = {"__init__", "__main__", "cli", "_simulate_command", "aec"}
    shared = [path for path in PACKAGE.glob("*.py") if path.stem not in on_top]
    assert {other for path in shared for other in imported_parts(path)} <= {path.stem for path in shared}


def test_every_part_is_listed():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(ALLOWED)


@pytest.mark.parametrize("module", [vn, vn.analysis, vn.tirnoval], ids=lambda module: module.__name__)
def test_every_public_name_exists_is_described_and_is_in_the_manual(module):
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    assert [name for name in module.__all__ if not getattr(module, name).__doc__ or name not in manual] == []


def test_no_module_reads_a_private_attribute_of_anothers_class():
    foreign = set()
    for path in PACKAGE.rglob("*.py"):
        uses = [
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Attribute)
        ]
        own = {use.attr for use in uses if ast.unparse(use.value) in ("self", "cls")}
        foreign |= {use.attr for use in uses if re.match("_[a-z]", use.attr)} - own
    assert foreign == {"_asdict"}  # which is public in a named tuple
