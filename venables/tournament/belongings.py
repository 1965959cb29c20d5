"""Which of the files beside a loose player are its own: those that its code names."""

import ast
import re
import sys
import warnings
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import PurePath

from venables.common.files.listing import ListedFile, is_python_file
from venables.errors import VenablesError

# Whatever is wrong with a file is said when it is run.
_UNREADABLE = (VenablesError, SyntaxError, ValueError, RecursionError, MemoryError)


def belongings_of(
    file: ListedFile, neighbors: Collection[str], entries_of: Callable[[str], list[ListedFile]]
) -> list[ListedFile]:
    """The files that it imports or names, and those that these do in turn."""
    found, unread = [], [file]
    remaining = sorted(set(neighbors) - {file.parts[0]})
    while unread:
        modules, texts = _mentions(unread.pop())
        for name in [name for name in remaining if _is_named(name, modules, texts)]:
            remaining.remove(name)
            files = [entry for entry in entries_of(name) if entry.reader]
            found += files
            unread += [entry for entry in files if is_python_file(entry.name)]
    return found


def imports_of(file: ListedFile) -> set[str]:
    return _mentions(file)[0]


def _mentions(file: ListedFile) -> tuple[set[str], set[str]]:
    """The modules that a program imports, and the pieces of paths in its strings."""
    modules: list[str] = []
    texts: set[str] = set()
    with warnings.catch_warnings(action="ignore"), suppress(*_UNREADABLE):
        for node in ast.walk(ast.parse(file.read())):
            if isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                modules.append(node.module or "")
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                texts.update(re.split(r"[/\\]", node.value))
    return {module.partition(".")[0] for module in modules} - sys.stdlib_module_names, texts


def _is_named(name: str, modules: set[str], texts: set[str]) -> bool:
    path = PurePath(name)
    if is_python_file(name) or not path.suffix:
        return path.stem in modules or name in texts or path.stem in texts
    # A name may be put together, as in f"{side}.json" or glob("*.json").
    return not texts.isdisjoint((name, path.suffix, f"*{path.suffix}"))
