"""The layout holds. The direction of imports is stated in pyproject.toml, for import-linter."""

import ast
import graphlib
import re
import subprocess
import sys

import grimp
import pytest
from importlinter.cli import lint_imports

import venables as vn
from tests.support import ROOT
from venables.classic.players.levels import LEVELS
from venables.common.options import options_of
from venables.tirnoval.players.strategies import STRATEGIES

PACKAGE = ROOT / "venables"
# One game has these as a column, a player or an option, but shared code needs them in their plain sense.
EVERYDAY_WORDS = {"center", "moves", "pieces", "random", "start", "score", "board", "colors", "players"}
# These files paint with matplotlib, which a browser does without.
PAINTERS = {"animation", "diagram", "figure", "gif", "handout", "illustrations", "typeset"}

IMPORT_AND_LIST_COMPILED = """
import importlib, importlib.machinery, sys, types, traitlets
sys.modules["anywidget"] = types.SimpleNamespace(AnyWidget=traitlets.HasTraits)  # a browser has no Jupyter
for name in sys.argv[1:]:
    importlib.import_module(name)
suffixes = tuple(importlib.machinery.EXTENSION_SUFFIXES)
files = {name: getattr(module, "__file__", None) or "" for name, module in list(sys.modules.items())}
print(*{name.split(".")[0] for name, file in files.items() if file.endswith(suffixes)})
"""


def parsed(pattern):
    trees = {path.relative_to(PACKAGE): ast.parse(path.read_text("utf-8")) for path in PACKAGE.glob(pattern)}
    assert trees
    return trees


def test_imports_point_one_way(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert lint_imports(no_cache=True) == 0


def test_no_files_import_each_other_even_inside_functions_or_by_way_of_others():
    graph = grimp.build_graph("venables", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        pytest.fail(" <- ".join(error.args[1]))


def test_an_engine_imports_no_drawing_at_module_level():
    found = [
        (path, ast.unparse(node))
        for path, tree in parsed("*/engine/*.py").items()
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom) and "drawing" in ast.unparse(node)
    ]
    assert found == []


@pytest.mark.slow
def test_common_names_no_games_players_columns_or_rule_options():
    classic = set(vn.simulate(1, seed=1, progress=False).columns) | set(options_of(vn.Rules))
    tirnoval = set(vn.tirnoval.simulate(1, seed=1, progress=False).columns) | set(
        options_of(vn.tirnoval.Rules)
    )
    particular = ((classic ^ tirnoval) | {*LEVELS, *STRATEGIES, "tirnoval", "classic"}) - EVERYDAY_WORDS
    found = set()
    for path, tree in parsed("common/**/*.py").items():
        prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute):
                found |= {(str(path), word) for word in particular & {node.attr}}
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in prose:
                found |= {
                    (str(path), word) for word in particular & set(re.split(r"[|()]", node.value.lower()))
                }
    assert found == set()


@pytest.mark.parametrize("room", ["engine", "drawing", "lessons", "widgets"])
def test_what_must_run_in_a_browser_imports_no_compiled_package(room):
    paths = [path.with_suffix("") for path in parsed(f"*/{room}/[a-z]*.py") if path.stem not in PAINTERS]
    modules = [".".join(("venables", *path.parts)) for path in paths]
    modules += ["venables.site.browser"] if room == "widgets" else []
    command = [sys.executable, "-c", IMPORT_AND_LIST_COMPILED, *modules]
    compiled = set(subprocess.check_output(command, cwd=ROOT, text=True).split())
    assert compiled - sys.stdlib_module_names - {"markupsafe"} == set()  # whose compiled part is optional


@pytest.mark.parametrize("module", [vn, vn.analysis, vn.tirnoval], ids=lambda module: module.__name__)
def test_every_public_name_is_in_the_manual(module):
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    assert [name for name in module.__all__ if not re.search(rf"\b{name}\b", manual)] == []


def test_no_module_reads_a_private_attribute_of_anothers_class():
    foreign = set()
    for tree in parsed("**/*.py").values():
        uses = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        own = {use.attr for use in uses if ast.unparse(use.value) in ("self", "cls", "super()")}
        foreign |= {use.attr for use in uses if re.match("_[a-z]", use.attr)} - own
    public = {"_asdict", "_fields", "_replace", "_exit", "_current_frames"}  # of a named tuple, os and sys
    executor_sizes = {"_max_workers", "_client"}  # executors have no public way to tell
    numbas_cache = {"_cache"}  # it has no public way to be replaced
    assert foreign <= public | executor_sizes | numbas_cache
