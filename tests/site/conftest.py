from functools import partial

import pytest

from tests.site.visit import Browser


@pytest.fixture
def new_browser(tmp_path_factory):
    return partial(Browser, tmp_path_factory)
