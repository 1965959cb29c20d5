import gc
import signal

import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from venables.classic.kernel import loader
from venables.classic.players.levels import Level

plt.switch_backend("agg")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


SLOW_MODULES = {
    "studies",
    "test_build",
    "test_by_link",
    "test_cache",
    "test_contract_seats",
    "test_home",
    "test_keeping",
    "test_links",
    "test_notebooks",
    "test_parsers",
    "test_plots",
    "test_runner",
}


@pytest.fixture(autouse=True)
def _no_figure_outlives_its_test():
    yield
    plt.close("all")


@pytest.fixture(autouse=True)
def _no_quick_test_compiles(request, monkeypatch):
    """A match would begin to load its computer's kernel in the background, whether or not that ever moves."""
    if request.config.option.markexpr == "not slow":
        monkeypatch.setattr(Level, "prepare", lambda _: None)
        monkeypatch.setattr(
            loader.KernelPart, "start_loading", lambda _: pytest.fail("This test compiles. Mark it as slow.")
        )


def pytest_ignore_collect(collection_path, config):
    """The quick run does not even import the slow modules."""
    return (config.option.markexpr == "not slow" and collection_path.stem in SLOW_MODULES) or None


def pytest_collection_finish():
    # The libraries' many objects would otherwise be walked at every full collection.
    gc.freeze()


def pytest_sessionfinish():
    gc.freeze()  # pytest and Python each collect several times on their way out


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        elif SLOW_MODULES & {item.path.stem, item.path.parent.name}:
            item.add_marker("slow")


def pytest_configure():
    """Under nohup or in the background these are ignored, and a test's commands would inherit that."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
