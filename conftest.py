"""How the whole run is shared out among the workers."""

import gc
import os

import pytest

# The workers fill the cores already, and OpenBLAS's threads would spin in each process that imports NumPy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Importing the libraries and compiling make millions of objects, and little garbage.
gc.set_threshold(100_000)

# These are long, so they start first. The site needs no kernel, and runs while the other worker compiles.
FIRST_GROUPS = ["site", "lab"]
HAS_NOTEBOOKS = pytest.StashKey[bool]()


def group_of(item):
    """One worker gets a whole file, since a notebook's cells run in order, or all tests of one server."""
    fixtures = getattr(item, "fixturenames", ())
    if item.path.parent.name == "browser" and "pyodide" in fixtures:
        return "site"
    return "lab" if "lab" in fixtures else item.nodeid.partition("::")[0]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session, items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    first = [item for group in FIRST_GROUPS for item in items if group_of(item) == group]
    items[:] = dict.fromkeys(first + items)
    session.stash[HAS_NOTEBOOKS] = any(item.path.suffix == ".ipynb" for item in items)


def pytest_runtest_setup(item):
    """Compile before any notebook runs: nbval would take the compiler's message for a changed output."""
    if item.session.stash[HAS_NOTEBOOKS] and group_of(item) != "site":
        from venables.classic.kernel.loader import PARTS

        for part in PARTS:
            part()
