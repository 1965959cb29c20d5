import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import chromium, chromium_path, running_lab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("browser tests need chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as running:
        yield running


@pytest.fixture(autouse=True)
def _each_test_begins_without_progress(request):
    if "lab" in request.fixturenames:
        shutil.rmtree(request.getfixturevalue("lab").folder / "progress", ignore_errors=True)
