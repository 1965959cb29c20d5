import os
import subprocess
import sys

import pytest

PROGRAM = """
import multiprocessing, sys
import venables as vn
from venables.classic.kernel import loader

simulate = vn.simulate
assert not loader.kernel.start_loading().done()
child = multiprocessing.get_context("fork").Process(target=simulate, args=(2,), daemon=True)
child.start()
child.join(60)
sys.exit(child.exitcode != 0)
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_process_forked_while_the_kernel_loads_can_simulate():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True, timeout=120)
