def pytest_collection_finish(session):
    """Compile before any notebook runs: nbval would take the compiler's message for a changed output."""
    if any(item.path.suffix == ".ipynb" for item in session.items):
        from venables.classic.kernel.loader import kernel, master, replayer, solver

        for part in (kernel, master, replayer, solver):
            part()
