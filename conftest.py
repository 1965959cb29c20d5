import os

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker gets a whole file, since a notebook's cells run in order. One starts JupyterLab for all."""
    for item in items:
        group = "lab" if "lab" in getattr(item, "fixturenames", ()) else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish(session):
    """Compile before any notebook runs: nbval would take the compiler's message for a changed output."""
    if any(item.path.suffix == ".ipynb" for item in session.items):
        from venables.classic.kernel.loader import kernel, master, replayer, solver

        # One worker begins at the other end, so that each finds half of the parts in the cache.
        parts = [kernel, master, replayer, solver]
        for part in reversed(parts) if os.environ.get("PYTEST_XDIST_WORKER") == "gw1" else parts:
            part()
