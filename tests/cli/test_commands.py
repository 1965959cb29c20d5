import os
import re
import shutil
import sys

import pytest

from tests.support import ROOT
from venables import __version__
from venables.cli import main, servers


@pytest.fixture
def launched(monkeypatch):
    commands = []
    monkeypatch.setattr(servers, "hand_over", lambda module, options: commands.append(options))
    return commands


def test_lab_copies_the_notebooks_and_keeps_edits(tmp_path, launched):
    main(["lab", str(tmp_path)])
    edited, deleted = tmp_path / "start.ipynb", tmp_path / "tutorials/01-the-game.ipynb"
    edited.write_text("mine")
    deleted.unlink()
    main(["lab", str(tmp_path)])
    assert (edited.read_text(), deleted.exists(), len(launched)) == ("mine", True, 2)


def test_lab_copies_the_data_that_the_notebooks_read(tmp_path, launched):
    main(["lab", str(tmp_path)])
    code = "".join(path.read_text("utf-8") for path in tmp_path.glob("*/*.ipynb"))
    read = set(re.findall(r'"\.\./(data/[\w.-]+)', code))
    assert read
    assert [name for name in read if not (tmp_path / name).exists()] == []


def test_lab_passes_options_on_and_leaves_the_token_alone(tmp_path, monkeypatch, launched):
    monkeypatch.chdir(tmp_path)
    main(["lab", "--port", "9000", "--no-browser"])
    (command,) = launched
    assert command[-3:] == ["--port", "9000", "--no-browser"]
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'venables-notebooks'}" in command
    assert not any("Provider" in word or ".token" in word for word in command)


@pytest.mark.skipif(os.name != "posix", reason="only there is a root")
@pytest.mark.parametrize("command", ["lab", "app"])
@pytest.mark.parametrize("user", [0, 1000])
def test_a_server_starts_as_root_and_says_so(tmp_path, monkeypatch, capsys, command, user):
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(os, "execv", lambda program, words: sys.exit(started.extend(words)))
    run(command)
    assert "-m" in started
    assert capsys.readouterr().out.count("Running as root") == (user == 0)
    assert ("--ServerApp.allow_root=True" in started) == (user == 0 and command == "lab")


@pytest.mark.slow
@pytest.mark.parametrize(("extension", "magic"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_illustrations_writes_other_formats(tmp_path, monkeypatch, extension, magic):
    """The handout's own test has matplotlib paint every picture, so one will do here."""
    monkeypatch.setattr("venables.cli.illustrations.picture_names", lambda: ["win"])
    monkeypatch.setattr("venables.cli.illustrations.handout", lambda *_, **__: None)
    assert main(["illustrations", str(tmp_path), "--format", extension]) == 0
    assert (tmp_path / f"win.{extension}").read_bytes().startswith(magic)


@pytest.mark.slow
def test_illustrations_overwrites_nothing_unasked(tmp_path, capsys):
    (tmp_path / "win.png").write_text("mine")
    assert main(["illustrations", str(tmp_path)]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("win.png", "mine")]


def run(words):
    try:
        return main(words.split())
    except SystemExit as stop:
        return stop.code


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/samples/game-v1.json", tmp_path / "game.json")
    shutil.copy(ROOT / "tests/samples/lesson-v1.toml", tmp_path / "lesson.toml")
    for name in ("mine.csv", "mine.gif", "mine.pdf"):
        (tmp_path / name).write_text("mine")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "required"),
        ("simulat 5", "invalid choice"),
        ("simulate many", "invalid int"),
        ("simulate -1", "count must be"),
        ("simulate 5 --players gredy random", "Did you mean 'greedy'"),
        ("simulate 5 --players greedy", "two players"),
        ("simulate 5 --supply", "not an option of venables"),
        ("simulate 5 --game tirnoval --defense", "needs duels"),
        ("simulate 5 --start nonsense", "6 fields"),
        ("simulate 5 --out games.xlsx", ".csv or .parquet"),
        ("simulate 5 --out nowhere/games.csv", "Cannot write"),
        ("simulate 5 --out mine.csv", "--overwrite"),
        ("replay missing.json", "Cannot read"),
        ("replay lesson.toml", "not valid JSON"),
        ("replay game.json --gif game.png", ".gif"),
        ("replay game.json --gif mine.gif", "--overwrite"),
        ("replay game.json --gif=~/mine.gif", "--overwrite"),
        ("handout lesson.toml ~/mine.pdf", "--overwrite"),
        ("simulate 5 --out=~/mine.csv", "--overwrite"),
        ("handout game.json out.pdf", "not valid TOML"),
        ("handout lesson.toml mine.pdf", "--overwrite"),
        ("illustrations out --format bmp", "invalid choice"),
        ("illustrations mine.csv", "mine.csv"),
        ("lab mine.csv", "mine.csv"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_no_file(folder, launched, capsys, words, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert run(words) in (1, 2)
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), cause in printed.err) == ("", 1, True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    "command", ["", "lab", "app", "illustrations", "handout", "replay", "simulate", "site"]
)
def test_help_has_an_example(capsys, command):
    assert run(f"{command} --help") == 0
    assert f"  venables {command}" in capsys.readouterr().out.split("example")[-1]


def test_version(capsys):
    assert (run("--version"), capsys.readouterr().out) == (0, f"venables {__version__}\n")
