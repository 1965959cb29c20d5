import os
import runpy
import shutil
import subprocess
import sys
import threading

import pytest

from tests.support import ROOT, full_disk
from venables.classic.kernel import calls, jit, loader
from venables.classic.kernel.cache import SOURCES, fingerprint
from venables.common.background import result_of


def edited(folder, file, edit):
    """The fingerprint of the kernel's sources, after one of them is edited."""
    for pattern in SOURCES:
        for source in (ROOT / "venables").glob(pattern):
            copy = folder / source.relative_to(ROOT / "venables")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)
    (folder / file).write_text(edit((folder / file).read_text("utf-8")), "utf-8")
    return fingerprint(folder)


@pytest.mark.parametrize(
    "file", ["classic/kernel/master/tree.py", "classic/engine/icc.py", "common/runs/seeds.py"]
)
@pytest.mark.slow
def test_a_change_in_any_source_moves_the_cache(tmp_path, file):
    assert edited(tmp_path, file, lambda text: text + "LIMIT = 1\n") != fingerprint()


def test_comments_and_docstrings_do_not_move_it(tmp_path):
    def reworded(text):
        return "# A remark.\n\n" + text.replace('"""A', '"""Just a').replace('"""The', '"""Only the')

    assert edited(tmp_path, "classic/engine/game.py", reworded) == fingerprint()


@pytest.mark.slow
def test_an_entry_point_with_a_new_comment_and_docstring_is_read_from_the_cache(cache, tmp_path):
    file, outcomes = tmp_path / "check.py", []
    for text in ("def check(n):\n    n += 1\n", '# Why.\ndef check(n):\n    """What."""\n    n += 1\n'):
        file.write_text(text)
        function = jit.entry_point(runpy.run_path(str(file), run_name=__name__)["check"])
        function(1)
        outcomes.append(bool(function.stats.cache_hits))
    assert outcomes == [False, True]


def double(number):
    """It stands in for the kernel, which takes seconds to compile."""
    return 2 * number


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def load():
    """How a fresh entry point comes by its code, as in a new process."""
    function = jit.entry_point(double)
    assert function(21) == 42
    return "read" if function.stats.cache_hits else "compiled"


def with_zeroed_code(content):
    start = content.index(b"double", len(content) // 4) + 200
    return content[:start] + bytes(500) + content[start + 500 :]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "damage"), [("nbi", lambda _: b""), ("nbc", lambda code: code[:99]), ("nbc", with_zeroed_code)]
)
def test_a_damaged_cache_costs_one_compile(cache, ending, damage):
    assert load() == "compiled"
    (file,) = cache.rglob(f"*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert [load(), load()] == ["compiled", "read"]


@pytest.mark.slow
@pytest.mark.parametrize("room", [100, 3000], ids=["for nothing", "for the index"])
def test_a_cache_without_room_costs_one_compile(cache, room):
    with full_disk(room):
        assert load() == "compiled"
    assert [load(), load()] == ["compiled", "read"]


@pytest.mark.slow
def test_without_a_writable_cache_it_compiles_anyway(cache):
    cache.write_text("a file, where the folder should be")
    assert [load(), load()] == ["compiled", "compiled"]


@pytest.mark.slow
def test_whoever_waits_for_the_compiler_is_told_once(cache, monkeypatch, capsys):
    loader.kernel()  # so that the real one is not loading meanwhile
    capsys.readouterr()
    looks = threading.Semaphore(0)

    def compile_slowly():
        load()
        while looks.acquire(blocking=False):
            pass
        assert all(looks.acquire(timeout=20) for _ in range(3))

    def watched(future, announce):
        return result_of(future, lambda: (announce(), looks.release()))

    monkeypatch.setattr(loader.kernel, "_loading", None)
    monkeypatch.setattr(loader.kernel, "_loaded", None)
    monkeypatch.setattr(loader, "result_of", watched)
    monkeypatch.setattr(calls, "warm_up", compile_slowly)
    loader.kernel()
    assert capsys.readouterr().err == f"{loader.kernel.message}\n"


def last_words(script, **environment):
    command = [sys.executable, "-c", f"import venables as vn; {script}"]
    said = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    return (said.stderr + said.stdout).splitlines()[-1]


def test_with_the_compiler_switched_off_the_setting_is_named():
    assert "VenablesError" in (said := last_words("vn.simulate(1)", NUMBA_DISABLE_JIT="1"))
    assert "Unset NUMBA_DISABLE_JIT" in said


def test_random_play_compiles_no_search(cache, monkeypatch):
    monkeypatch.setenv("NUMBA_OPT", "0")
    searches = "k.strategy.choose_line, k.lines.search_lines, k.rules.deal"
    script = f"vn.simulate(1); k = vn.classic.kernel; print([len(f.signatures) for f in ({searches})])"
    assert last_words(script) == "[0, 0, 1]"


@pytest.mark.slow
def test_learning_and_two_person_play_never_import_numba():
    script = """
import sys, venables as vn
assert "numpy" not in sys.modules
from tests.support import click_moves
click_moves(vn.tutorial(page=3), "GB")
click_moves(vn.play(seed=17, coaching=True), "BY")
vn.puzzles(seed=1), vn.sandbox(), vn.replay(vn.scenario("win").game(), review=True)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
