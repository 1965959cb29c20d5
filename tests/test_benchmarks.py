import runpy

import pytest

from tests.support import ROOT


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted(ROOT.glob("benchmarks/*.py")), ids=lambda path: path.stem)
def test_a_benchmark_still_imports_and_says_how_to_run_it(script):
    assert script.stem in runpy.run_path(str(script))["__doc__"]
