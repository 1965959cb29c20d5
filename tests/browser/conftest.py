import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import chromium, chromium_path, running_lab
from tests.browser.site import PYODIDE, SUB_PATH, serving
from venables.site.build import build

expect.set_options(timeout=20_000)


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {what}")
    return found


@pytest.fixture(scope="session")
def pyodide():
    require(PYODIDE.is_dir(), "Pyodide, which `npm install` fetches")
    return PYODIDE


@pytest.fixture(scope="session")
def site(pyodide, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    build(root / SUB_PATH, pyodide=pyodide)
    with serving(root) as server:
        yield server


@pytest.fixture
def firefox():
    return require(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on the PATH")


@pytest.fixture(scope="package")
def browser():
    require(chromium_path(), "chromium on the PATH")
    # A test's visit is too short to repay the optimizing of most of Pyodide.
    with chromium("--js-flags=--wasm-tiering-budget=200000000", "--disable-gpu") as launched:
        yield launched


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as running:
        yield running


@pytest.fixture(autouse=True)
def _each_test_begins_without_progress(request):
    if "lab" in request.fixturenames:
        shutil.rmtree(request.getfixturevalue("lab").folder / "progress", ignore_errors=True)
