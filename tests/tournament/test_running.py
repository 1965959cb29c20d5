"""Whole tournaments, with real processes."""

import html
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

import venables as vn
from tests.support import ROOT
from tests.tournament.bots import BROKEN, NOISY, RACERS, UNFIT, WANDERER, doing, folder_of, sound
from venables import analysis, tirnoval, tournament
from venables.cli import main

pytestmark = pytest.mark.slow

SOUND = {"ada": sound(300), "noisy": NOISY}
FAILING = {name: BROKEN[name][0] for name in ("raises", "hangs")}
OPTIONS = {"games": 4, "seed": 1, "seconds": 0.3, "yardsticks": ["greedy"], "progress": False}


def between(games, *names):
    return games[games.first_player.isin(names) & games.second_player.isin(names)].reset_index(drop=True)


def hosts_below(pid):
    children = psutil.Process(pid).children(recursive=True)
    everyone = psutil.process_iter(["cmdline"])  # which passes over those that end meanwhile
    return [
        one
        for one in everyone
        if one in children and "venables.tournament.host" in (one.info["cmdline"] or ())
    ]


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def run_the_reports_code(out, monkeypatch):
    """The widget that a reader gets who pastes in the lines on a player's page."""
    code = re.search(r"<pre>(import venables.*?)</pre>", (out / "index.html").read_text("utf-8"), re.DOTALL)
    setup, _, last_line = html.unescape(code[1]).rpartition("\n")
    monkeypatch.chdir(out)
    exec(setup, names := {})
    return eval(last_line, names)


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    """A class with sound players, failing ones, and files that are no players."""
    root = tmp_path_factory.mktemp("event")
    folder = folder_of(root / "class", **SOUND, **FAILING, **UNFIT)
    games = tournament.run(folder, out=root / "out", gauntlet=True, **OPTIONS)
    report = (root / "out/index.html").read_text("utf-8")
    return SimpleNamespace(folder=folder, out=root / "out", games=games, report=report)


def test_failing_players_forfeit_and_a_slow_one_is_withdrawn(event):
    for name, reasons in {"raises": ["error"] * 4, "hangs": ["time", "time", "time", "withdrawn"]}.items():
        games = between(event.games, name, "greedy")
        assert (list(games.forfeit), set(games.forfeited_by), set(games.winner)) == (
            reasons,
            {name},
            {"greedy"},
        )


def test_a_sound_players_games_are_those_of_simulate(event):
    names = {}
    exec(SOUND["ada"], names)
    alone = vn.simulate(4, players=(vn.player(names["play"], name="ada"), "greedy"), seed=1, swap_sides=True)
    games = between(event.games, "ada", "greedy")
    assert (list(games.cursor_path), games.forfeit.count()) == (list(alone.cursor_path), 0)


def test_nothing_is_left_behind(event):
    assert hosts_below(os.getpid()) == []
    assert {path.suffix for path in event.folder.iterdir()} == {".py"}


def test_the_table_is_read_back_and_every_row_analysed(event):
    games = vn.read_results(event.out / "games.csv")
    assert list(games.forfeit.dropna()) == list(event.games.forfeit.dropna())
    starts = {(row.opening, vn.recreate(row).start) for row in games.itertuples()}
    assert len(starts) == 2  # every pairing has the same openings
    assert len(vn.turns(games)) == games.turns.sum()
    assert set(analysis.ratings(games).player) == {*SOUND, *FAILING, "greedy"}


def test_the_report_says_what_went_wrong_and_keeps_text_as_text(event):
    for words in ("IndexError", "raises.py&#34;, line 4", "while True: pass", "SyntaxError"):
        assert words in event.report
    assert event.report.count("It has no function play") == 1
    assert "&lt;script&gt;alert(1)" in event.report
    assert "<script" not in event.report
    assert "The board shows the" in event.report
    assert str(event.folder) not in event.report


def test_the_reports_code_opens_a_replay(event, monkeypatch):
    assert "Venables replay" in repr(run_the_reports_code(event.out, monkeypatch))


RACE = {"game": "tirnoval", "games": 2, "yardsticks": ["rush"], "gauntlet": True, "seed": 1, "seconds": 60}
RACE_FLAGS = ["--game=tirnoval", "--games=2", "--yardsticks=rush", "--gauntlet", "--seed=1", "--seconds=60"]


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """A small class that was never stopped, and that played on someone else's executor."""
    root = tmp_path_factory.mktemp("race")
    with ThreadPoolExecutor(2) as executor:
        tournament.run(folder_of(root / "class", **RACERS), out=root / "out", executor=executor, **RACE)
    assert hosts_below(os.getpid()) == []
    return root / "out"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_tournament_resumes_to_the_same_table(race, tmp_path, capsys, ending):
    folder, out = folder_of(tmp_path / "class", **RACERS), tmp_path / "out"
    (folder / "wait").touch()
    words, journal = ["tournament", str(folder), "--out", str(out), *RACE_FLAGS], out / "journal.jsonl"
    program = "import signal as s, venables.cli as c; s.signal(2, s.default_int_handler); exit(c.main())"
    with subprocess.Popen(
        [sys.executable, "-c", program, *words], stderr=subprocess.PIPE, text=True
    ) as command:
        while not journal.exists() or journal.read_text().count('"tally"') < 2:
            assert command.poll() is None
            time.sleep(0.02)
        hosts = hosts_below(command.pid)
        command.send_signal(ending)
        said = command.stderr.read()
    assert hosts
    deadline = time.monotonic() + 20
    while any(map(is_running, hosts)):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    if ending == signal.SIGINT:
        assert (command.returncode, "Run the same again to go on" in said) == (130, True)
        assert len(vn.read_results(out / "games.csv")) == 2
    (folder / "wait").unlink()
    assert main(words) == 0
    assert "4 games with seed 1; 2 were played now." in capsys.readouterr().out
    assert (out / "games.csv").read_bytes() == (race / "games.csv").read_bytes()


def test_three_seats_of_tirnoval(tmp_path, monkeypatch):
    tires = doing("assert len(game.history) < 4", "return game.decision.options[0]")
    folder, out = folder_of(tmp_path / "class", al=RACERS["al"], tires=tires), tmp_path / "out"
    tournament.run(
        folder, out=out, game="tirnoval", games=3, seats=3, yardsticks=["rush", "builder"], seed=1, workers=1
    )
    games = vn.read_results(out / "games.csv")
    assert set(games.forfeited_by.dropna()) == {"tires"}
    assert [tirnoval.recreate(row).outcome is None for row in games.itertuples()] == list(
        games.forfeit.notna()
    )
    assert analysis.ratings(games).player.iloc[-1] == "tires"
    assert "Tirnoval replay" in repr(run_the_reports_code(out, monkeypatch))


def test_the_kept_journal_still_resumes(tmp_path, capsys):
    (tmp_path / "out").mkdir()
    shutil.copy(ROOT / "tests/samples/tournament-v1.jsonl", tmp_path / "out/journal.jsonl")
    folder = tmp_path / "class"
    folder.mkdir()
    (folder / "ada.py").write_bytes(b"def play(game, rng): return 1 / 0\n")
    words = ["--games=2", "--yardsticks", "greedy", "planner", "--out", str(tmp_path / "out")]
    assert main(["tournament", str(folder), *words]) == 0
    assert "6 games with seed 1; 0 were played now." in capsys.readouterr().out
    assert len(vn.turns(vn.read_results(tmp_path / "out/games.csv"))) > 10


def test_check_says_how_strong_the_starter_is(capsys):
    assert main(["check", str(ROOT / "tutorials/starter_player.py"), "--games=2"]) == 0
    said = capsys.readouterr().out
    assert ("No faults" in said, "It seems stronger than random" in said) == (True, True)


@pytest.mark.parametrize(
    ("source", "words"), [(FAILING["raises"], "Raised an error: 10 games"), (UNFIT["typo"], "line 1")]
)
def test_check_says_what_is_wrong(tmp_path, capsys, source, words):
    assert main(["check", str(folder_of(tmp_path, bot=source) / "bot.py"), "--games=2"]) == 1
    assert words in "".join(capsys.readouterr())


def test_simulate_takes_a_file(tmp_path, capsys):
    file = str(folder_of(tmp_path, bo=WANDERER, **UNFIT) / "bo.py")
    assert (
        main(
            [
                "simulate",
                "4",
                "--players",
                file,
                "greedy",
                "--workers=2",
                "--max-turns=2",
                "--out",
                str(tmp_path / "games.csv"),
            ]
        )
        == 0
    )
    assert set(vn.read_results(tmp_path / "games.csv").first_player) == {"bo"}
    assert main(["simulate", "4", "--players", str(tmp_path / "typo.py"), "greedy"]) == 1
    assert "typo.py: Importing it raised SyntaxError" in capsys.readouterr().err
