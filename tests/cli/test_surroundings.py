"""The command in a learner's folder, in an old code page, and on a full disk."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import venables as vn
from tests.support import ROOT, full_disk
from venables import tirnoval
from venables.cli import main

SAMPLES = ROOT / "tests/samples"


def command(folder, words, stdout=subprocess.PIPE, **settings):
    return subprocess.run(
        [sys.executable, "-m", "venables", *words.split()],
        cwd=folder,
        env=os.environ | settings,
        stdout=stdout,
        stderr=subprocess.PIPE,
        timeout=120,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["simulate 4 --game tirnoval --workers 2", "lab work --version", "app --version"]
)
def test_a_learners_files_hide_no_module(tmp_path, words):
    for name in ("random", "token", "inspect", "signal", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('homework')")
    done = command(tmp_path, words)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "words", "printed"),
    [
        ("cp1251", "--help", rb"Voil\xe0"),
        ("cp1252", "lab Łódź --show-config", b"\\u0141\xf3d\\u017a"),
    ],
)
def test_a_character_that_the_code_page_lacks_is_spelled_out(tmp_path, page, words, printed):
    done = command(tmp_path, words, PYTHONIOENCODING=page)
    assert (done.returncode, printed in done.stdout) == (0, True), done.stderr


def test_the_command_leaves_its_callers_environment_alone():
    before = dict(os.environ)
    main(["replay", str(SAMPLES / "game-v1.json")])
    assert dict(os.environ) == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.slow
def test_output_to_a_full_disk_is_one_line(tmp_path):
    with Path("/dev/full").open("wb") as full:
        done = command(tmp_path, "--help", stdout=full, PYTHONUNBUFFERED="")
    assert (done.returncode, done.stderr) == (1, b"venables: error: No space left on device\n")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    "words",
    [
        "replay game.json --gif old.gif --overwrite",
        "handout lesson.toml old.pdf --overwrite",
        "illustrations . --format png --overwrite",
        "illustrations . --format svg --overwrite",
        "illustrations . --format pdf --overwrite",
        "progress class --out old.html --overwrite",
        "progress class --out old.csv --overwrite",
        "lab work --version",
    ],
)
@pytest.mark.slow
def test_a_full_disk_is_one_line_and_leaves_the_old_file(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("venables.cli.servers.hand_over", lambda module, options: 0)
    vn.Game.new(seed=1).save("game.json")
    shutil.copy(SAMPLES / "lesson-v1.toml", "lesson.toml")
    Path("class").mkdir()
    shutil.copy(SAMPLES / "progress-v2.json", "class")
    for ending in ("gif", "pdf", "html", "csv"):
        Path(f"old.{ending}").write_text("old")
    before = files_in(tmp_path)
    with full_disk():
        status = main(words.split())
    (line,) = capsys.readouterr().err.splitlines()
    assert (status, line.startswith("venables: Cannot write"), files_in(tmp_path)) == (1, True, before)


@pytest.mark.parametrize("game", [vn.Game.new(seed=1), tirnoval.Game(seed=1)], ids=["Venables", "Tirnoval"])
def test_a_full_disk_leaves_a_saved_game_whole(tmp_path, game):
    game.save(tmp_path / "game.json")
    before = files_in(tmp_path)
    with pytest.raises(vn.VenablesError, match="Cannot write"), full_disk(room=20):
        game.save(tmp_path / "game.json")
    assert files_in(tmp_path) == before
