import os


def pytest_collection_finish(session):
    """Compile before any notebook runs: nbval would take the compiler's message for a changed output."""
    if any(item.path.suffix == ".ipynb" for item in session.items):
        from venables.classic.kernel.loader import kernel, master, replayer, solver

        # One worker begins at the other end, so that each finds half of the parts in the cache.
        parts = [kernel, master, replayer, solver]
        for part in reversed(parts) if os.environ.get("PYTEST_XDIST_WORKER") == "gw1" else parts:
            part()
