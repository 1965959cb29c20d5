"""The layout holds. The direction of imports is stated in pyproject.toml, for import-linter."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from functools import cache

import grimp
import pytest

import venables as vn
from tests.support import ROOT
from venables.analysis.games import GAMES

PACKAGE = ROOT / "venables"
# One game has these as a column, a player or an option, but shared code needs them in their plain sense.
EVERYDAY_WORDS = {
    "reason",
    "center",
    "moves",
    "pieces",
    "random",
    "start",
    "score",
    "board",
    "colors",
    "players",
}
# These files paint with matplotlib, which a browser does without.
PAINTERS = {"strip", "animation", "diagram", "figure", "gif", "handout", "illustrations", "typeset"}

IMPORT_AND_LIST_COMPILED = """
import importlib, importlib.machinery, sys, types, traitlets
sys.modules["anywidget"] = types.SimpleNamespace(AnyWidget=traitlets.HasTraits)  # a browser has no Jupyter
for name in sys.argv[1:]:
    importlib.import_module(name)
suffixes = tuple(importlib.machinery.EXTENSION_SUFFIXES)
files = {name: getattr(module, "__file__", None) or "" for name, module in list(sys.modules.items())}
print(*{name.split(".")[0] for name, file in files.items() if file.endswith(suffixes)})
"""


@cache
def tree_of(path):
    return ast.parse(path.read_text("utf-8"))


def parsed(pattern):
    trees = {path.relative_to(PACKAGE): tree_of(path) for path in PACKAGE.glob(pattern)}
    assert trees
    return trees


def test_no_files_import_each_other_even_inside_functions_or_by_way_of_others():
    graph = grimp.build_graph("venables", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        pytest.fail(" <- ".join(error.args[1]))


@pytest.mark.slow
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
    classic, tirnoval = (set(game.series.schema.own_columns) for game in GAMES.values())
    scripts = {game.series.schema.script.name for game in GAMES.values()}
    players = {name for game in GAMES.values() for name in game.series.roster.names}
    particular = ((classic ^ tirnoval) | scripts | players | {"tirnoval", "classic"}) - EVERYDAY_WORDS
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


@pytest.mark.slow
def test_no_shared_code_tests_a_games_name():
    found = [
        (str(path), ast.unparse(node))
        for folder in ("common", "analysis", "tournament", "cli")
        for path, tree in parsed(f"{folder}/**/*.py").items()
        for node in ast.walk(tree)
        if asks_which_game(node)
    ]
    assert found == []


def asks_which_game(node):
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
        return re.search(r"\b(Tirnoval)?Game\b", ast.unparse(node.args[1]))
    is_comparison = isinstance(node, ast.Compare | ast.MatchValue)
    return is_comparison and any(isinstance(it, ast.Constant) and it.value in GAMES for it in ast.walk(node))


@pytest.mark.slow
@pytest.mark.parametrize("other_game", ["classic", "tirnoval"])
def test_no_two_classes_of_a_game_and_the_shared_code_have_one_name(other_game):
    trees = [tree for path, tree in parsed("**/*.py").items() if path.parts[0] != other_game]
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


@pytest.mark.slow
def test_what_must_run_in_a_browser_imports_no_compiled_package():
    rooms = ("engine", "drawing", "lessons", "widgets")
    files = [
        file for room in rooms for file in PACKAGE.glob(f"*/{room}/[a-z]*.py") if file.stem not in PAINTERS
    ]
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files]
    command = [sys.executable, "-c", IMPORT_AND_LIST_COMPILED, *modules, "venables.site.browser"]
    compiled = set(subprocess.check_output(command, cwd=ROOT, text=True).split())
    assert compiled - sys.stdlib_module_names - {"markupsafe"} == set()  # whose compiled part is optional


@pytest.mark.parametrize("module", [vn, vn.analysis, vn.tirnoval], ids=lambda module: module.__name__)
def test_every_public_name_is_in_the_manual(module):
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    assert [name for name in module.__all__ if not re.search(rf"\b{name}\b", manual)] == []
