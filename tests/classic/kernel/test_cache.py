import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT
from venables.classic.kernel import jit


@pytest.mark.parametrize(
    "changed",
    ["classic/kernel/judge.py", "classic/kernel/levels.py", "classic/engine/icc.py", "common/runs/seeds.py"],
)
def test_a_change_in_any_source_moves_the_cache(tmp_path, changed):
    package = shutil.copytree(ROOT / "venables", tmp_path / "venables")
    assert jit.fingerprint(package) == jit.fingerprint()
    with (package / changed).open("a") as source:
        source.write("\n")
    assert jit.fingerprint(package) != jit.fingerprint()


@pytest.mark.slow
def test_without_a_writable_cache_it_compiles_anyway_and_says_so(tmp_path):
    (tmp_path / "file").touch()
    run = subprocess.run(
        [sys.executable, "-c", "import venables as vn; print(len(vn.simulate(3)))"],
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "file/cache")},
        capture_output=True,
        text=True,
    )
    assert (run.stdout, run.stderr.count("Compiling")) == ("3\n", 1), run.stderr


def test_learning_and_two_person_play_never_import_numba():
    script = """
import sys, venables as vn
assert "numpy" not in sys.modules
from tests.support import click_moves
click_moves(vn.tutorial(page=3), "GB")
click_moves(vn.play(seed=17, coaching=True), "BY")
vn.puzzles(seed=1), vn.sandbox(), vn.replay(vn.scenario("win").game(), review=True)
vn.shortest_capture(vn.Game.new(seed=1))
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
