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


# One small function stands in for the kernel, which takes ten seconds to compile.
CACHED = """
from venables.classic.kernel.jit import entry_point

@entry_point
def double(number):
    return 2 * number

print(double(21), "read" if double.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run_cached(tmp_path):
    def run(prelude="", **settings):
        script = tmp_path / "script.py"
        if not script.exists():
            script.write_text(CACHED)
        done = subprocess.run(
            [sys.executable, "-c", f"{prelude}\nimport script"],
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | settings,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
        )
        return (done.stdout + done.stderr).strip()

    return run


def with_zeroed_code(content):
    start = content.index(b"double", len(content) // 4) + 200
    return content[:start] + bytes(500) + content[start + 500 :]


@pytest.mark.slow
def test_a_damaged_cache_costs_one_compile(tmp_path, run_cached):
    assert run_cached() == "42 compiled"
    for ending, damage in [
        ("nbi", lambda _: b""),
        ("nbc", lambda code: code[:99]),
        ("nbc", with_zeroed_code),
    ]:
        (file,) = tmp_path.rglob(f"*.{ending}")
        file.write_bytes(damage(file.read_bytes()))
        assert [run_cached(), run_cached()] == ["42 compiled", "42 read"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("room", [100, 3000], ids=["for nothing", "for the index"])
def test_a_cache_without_room_costs_one_compile(run_cached, room):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    assert run_cached(limit, PYTHONDONTWRITEBYTECODE="1") == "42 compiled"


def test_with_the_compiler_switched_off_the_setting_is_named(run_cached):
    assert run_cached(NUMBA_DISABLE_JIT="1").endswith("Unset NUMBA_DISABLE_JIT.")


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
