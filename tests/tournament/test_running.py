import html
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pandas as pd
import psutil
import pytest

import venables as vn
from tests.support import ROOT
from tests.tournament.bots import BROKEN, NOISY, UNFIT, WANDERER, doing, folder_of, sound
from venables import analysis, tirnoval, tournament
from venables.cli import main
from venables.tournament import process

pytestmark = pytest.mark.slow

SOUND = {"ada": sound(300), "noisy": NOISY}
OPTIONS = {"games": 4, "seed": 1, "seconds": 0.6, "memory": 400, "yardsticks": ["greedy"], "progress": False}
FLAGS = ["--games=4", "--seed=1", "--seconds=0.6", "--memory=400", "--yardsticks=greedy"]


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


def run_the_reports_code(out, monkeypatch):
    """The widget that a reader gets who pastes in the lines on a player's page."""
    code = re.search(r"<pre>(import venables.*?)</pre>", (out / "index.html").read_text("utf-8"), re.DOTALL)
    setup, _, last_line = html.unescape(code[1]).rpartition("\n")
    monkeypatch.chdir(out)
    exec(setup, names := {})
    return eval(last_line, names)


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    """A class with a player for each way to fail."""
    root = tmp_path_factory.mktemp("event")
    folder = folder_of(root / "class", **SOUND, **{name: bot[0] for name, bot in BROKEN.items()}, **UNFIT)
    games = tournament.run(folder, out=root / "out", gauntlet=True, **OPTIONS)
    report = (root / "out/index.html").read_text("utf-8")
    return SimpleNamespace(folder=folder, out=root / "out", games=games, report=report)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_player_forfeits_for_its_reason(event, name):
    games, reason = between(event.games, name, "greedy"), BROKEN[name][1]
    assert len(games) == 4
    assert set(games.winner) == {"greedy"}
    assert set(games.forfeited_by.dropna()) == {name}
    assert set(games.forfeit.dropna()) - {"withdrawn"} == {reason}


def test_a_player_that_keeps_running_out_of_time_is_withdrawn(event):
    assert list(between(event.games, "hangs", "greedy").forfeit) == ["time", "time", "time", "withdrawn"]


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
    assert set(analysis.ratings(games).player) == {*SOUND, *BROKEN, "greedy"}


def test_the_report_says_what_went_wrong_and_keeps_text_as_text(event):
    for words in (
        "IndexError",
        "raises.py&#34;, line 4",
        "while True: pass",
        "walks in a circle",
        "SyntaxError",
    ):
        assert words in event.report
    assert event.report.count("It has no function play") == 1
    assert "&lt;script&gt;alert(1)" in event.report
    assert "<script" not in event.report
    assert "its chances fell" in event.report
    assert str(event.folder) not in event.report


def test_the_reports_code_opens_a_replay(event, monkeypatch):
    assert "Venables replay" in repr(run_the_reports_code(event.out, monkeypatch))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_tournament_resumes_to_the_same_table(event, tmp_path, ending):
    out = tmp_path / "out"
    words = ["tournament", str(event.folder), "--gauntlet", "--out", str(out), *FLAGS]
    journal = out / "journal.jsonl"
    program = "import signal as s, venables.cli as c; s.signal(2, s.default_int_handler); exit(c.main())"
    with subprocess.Popen(
        [sys.executable, "-c", program, *words], stderr=subprocess.PIPE, text=True
    ) as command:
        while not journal.exists() or journal.read_text().count('"tally"') < 6:
            assert command.poll() is None
            time.sleep(0.02)
        hosts = hosts_below(command.pid)
        command.send_signal(ending)
        said = command.stderr.read()
    assert hosts
    assert [
        host for host in psutil.wait_procs(hosts, timeout=20)[1] if host.status() != psutil.STATUS_ZOMBIE
    ] == []
    if ending == signal.SIGINT:
        assert (command.returncode, "Run the same again to go on" in said) == (130, True)
        assert 6 <= len(vn.read_results(out / "games.csv")) < len(event.games)
    assert main(words) == 0
    assert (out / "games.csv").read_bytes() == (event.out / "games.csv").read_bytes()


def test_a_late_or_changed_file_plays_only_its_own_games(tmp_path, capsys):
    folder = folder_of(tmp_path / "class", bo=WANDERER, cy=NOISY)
    words = ["tournament", str(folder), "--games=2", "--out", str(tmp_path / "out")]

    def played():
        assert main(words) == 0
        return capsys.readouterr().out.splitlines()[0].partition("; ")[2], vn.read_results(
            tmp_path / "out/games.csv"
        )

    _, before = played()
    folder_of(folder, al=BROKEN["raises"][0])
    said, after = played()
    assert said == "4 were played now."
    assert list(between(after, "bo", "cy").cursor_path) == list(before.cursor_path)
    folder_of(folder, al=WANDERER)
    said, mended = played()
    assert (said, mended.forfeit.count()) == ("4 were played now.", 0)
    assert main([*words, "--seconds=2"]) == 1
    assert "holds a tournament with seconds 1.0, not 2.0" in capsys.readouterr().err


def test_a_game_without_captures_is_cut_off(tmp_path):
    shy = doing(
        "calm = [move for move in game.legal_moves() if not game.preview(move).captured]",
        "return rng.choice(calm or game.legal_moves())",
    )
    games = tournament.run(folder_of(tmp_path, al=shy, bo=shy), games=2, seed=1)
    turns = vn.turns(games.head(1))
    assert (games.result[0], games.forfeit.count()) == ("unfinished", 0)
    assert len(turns) - max(turns.turn[turns.captures > 0], default=0) == 80


def test_an_executor_plays_the_same_games(tmp_path):
    folder = folder_of(tmp_path, bo=WANDERER, raises=BROKEN["raises"][0])
    with ThreadPoolExecutor(2) as executor:
        apart = tournament.run(folder, executor=executor, **OPTIONS)
    pd.testing.assert_frame_equal(apart, tournament.run(folder, **OPTIONS))
    assert hosts_below(os.getpid()) == []


def test_a_sleeper_and_an_endless_import_are_stopped(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(process, "IMPORT_SECONDS", 0.5)
    folder = folder_of(tmp_path, sleeps=doing("time.sleep(999)"), stuck="while True: pass")
    games = tournament.run(folder, **OPTIONS | {"games": 2, "seconds": 0.01})
    assert list(games.forfeit) == ["time", "time"]
    assert capsys.readouterr().err.count("Left out stuck.py. It used more than 0.5 s") == 1


@pytest.mark.parametrize("seats", [2, 3])
def test_tirnoval_too(tmp_path, seats, monkeypatch):
    sources = {
        "eager": doing("return game.decision.options[-1]"),
        "tires": doing("assert len(game.history) < 4", "return game.decision.options[0]"),
    }
    folder, out = folder_of(tmp_path / "class", **sources), tmp_path / "out"
    tournament.run(
        folder, out=out, game="tirnoval", games=seats, seats=seats, yardsticks=["rush", "planner"], seed=1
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


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 3}, "multiple of 2"),
        ({"yardsticks": []}, "only 1 can play"),
        ({"yardsticks": [], "gauntlet": True}, "needs 1 or more yardsticks"),
        ({"yardsticks": ["gredy"]}, "Did you mean"),
        ({"seats": 3}, "seats must be"),
        ({"seconds": 0}, "seconds must be"),
        ({"games": 10**6}, "the limit is 500,000"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(vn.VenablesError, match=message):
        tournament.run(folder_of(tmp_path / "class", bo=WANDERER), out=tmp_path / "out", **OPTIONS | options)
    assert not (tmp_path / "out").exists()


def test_somebody_elses_files_are_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(vn.VenablesError, match="no tournament to go on with"):
        tournament.run(folder_of(tmp_path / "class", bo=WANDERER), out=tmp_path, **OPTIONS)


def test_check_says_how_strong_the_starter_is(capsys):
    assert main(["check", str(ROOT / "tutorials/starter_player.py"), "--games=4"]) == 0
    said = capsys.readouterr().out
    assert ("No faults" in said, "It seems stronger than random" in said) == (True, True)


@pytest.mark.parametrize(
    ("source", "words"), [(BROKEN["circles"][0], "Break ties with rng"), (UNFIT["typo"], "line 1")]
)
def test_check_says_what_is_wrong(tmp_path, capsys, source, words):
    assert main(["check", str(folder_of(tmp_path, bot=source) / "bot.py"), "--games=2"]) == 1
    assert words in "".join(capsys.readouterr())


def test_simulate_takes_a_file(tmp_path, capsys):
    file = str(folder_of(tmp_path, bo=WANDERER, **UNFIT) / "bo.py")
    assert main(["simulate", "4", "--players", file, "greedy", "--out", str(tmp_path / "games.csv")]) == 0
    assert set(vn.read_results(tmp_path / "games.csv").first_player) == {"bo"}
    assert main(["simulate", "4", "--players", str(tmp_path / "typo.py"), "greedy"]) == 1
    assert "typo.py: Importing it raised SyntaxError" in capsys.readouterr().err
