import signal
import sys

import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

plt.switch_backend("agg")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


SLOW_MODULES = {
    "test_build",
    "test_home",
    "test_links",
    "test_parsers",
}


@pytest.fixture(autouse=True)
def _no_figure_outlives_its_test():
    yield
    plt.close("all")


@pytest.fixture(autouse=True)
def _no_quick_test_compiles(request):
    was_loaded = "numba" in sys.modules
    yield
    if request.config.option.markexpr == "not slow" and not was_loaded:
        assert "numba" not in sys.modules, "This test needs the compiled kernel. Mark it as slow."


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        elif item.path.stem in SLOW_MODULES:
            item.add_marker("slow")


def pytest_configure():
    """Under nohup or in the background these are ignored, and a test's commands would inherit that."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
