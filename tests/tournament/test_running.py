"""Whole tournaments, with real processes."""

import csv
import html
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import pytest

import venables as vn
from tests.support import ROOT, zipped
from tests.tournament.bots import NOISY, RACERS, TYPO, UNLUCKY_HELPER, WANDERER, doing, folder_of, sound
from venables import analysis, tirnoval, tournament
from venables.cli import main

pytestmark = pytest.mark.slow

SOUND = sound(300)
# A student for each way in which a hand-in can go right or wrong.
HANDED_IN = {
    "Ada": {"work.zip": zipped({"bot/ada.py": "from search import play", "bot/search.py": SOUND})},
    "Noisy": {"player.py": NOISY},
    "Raises": {
        "raises.py": doing("import helper", "return helper.choose(game, rng)"),
        "helper.py": UNLUCKY_HELPER,
        "here.txt": "",
    },
    "Hangs": {"hangs.py": doing("while True: pass")},
    "Borrows": {"b.py": doing("import venables as vn", "return vn.evaluate(game).moves")},
    "Typo": {"typo.py": TYPO},
    "=Notes": {"player.ipynb": "{}"},
    "Text": {"player.py.txt": WANDERER},
}
OPTIONS = {"games": 6, "seed": 1, "seconds": 0.3, "yardsticks": ["greedy"], "progress": False}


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


def code_in(report, kind, player=""):
    """The lines that a reader would paste in from a player's page."""
    page = report[report.index(f"<h1>{player}") :]
    return html.unescape(re.search(rf'<pre class="{kind}">(.*?)</pre>', page, re.DOTALL)[1])


def last_value(code, names):
    setup, _, last_line = code.rpartition("\n")
    exec(setup, names)
    return eval(last_line, names)


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    root = tmp_path_factory.mktemp("event")
    files = {
        f"{student}_{number}_assignsubmission_file_/{name}": content
        for number, (student, own) in enumerate(HANDED_IN.items(), start=11)
        for name, content in own.items()
    }
    (root / "class.zip").write_bytes(zipped(files))
    games = tournament.run(
        root / "class.zip", out=root / "out", gauntlet=True, forbid=["evaluate"], **OPTIONS
    )
    report = (root / "out/index.html").read_text("utf-8")
    return SimpleNamespace(root=root, out=root / "out", games=games, report=report)


def test_every_student_has_the_right_row_of_marks(event):
    with (event.out / "marks.csv").open(encoding="utf-8-sig") as file:
        marks = {row["player"]: row for row in csv.DictReader(file)}

    def gist(row):
        reasons = {name[9:]: int(count) for name, count in row.items() if name.startswith("forfeits_")}
        return row["id"], row["status"], row["played"], +Counter(reasons), row["calls"]

    assert {name: gist(row) for name, row in marks.items()} == {
        "Ada": ("11", "played", "6", {}, "best_turns"),
        "Noisy": ("12", "played", "6", {}, ""),
        "Raises": ("13", "played", "6", {"error": 6}, ""),
        "Hangs": ("14", "withdrawn", "4", {"time": 4, "withdrawn": 2}, ""),
        "Borrows": ("15", "played", "6", {"forbidden": 6}, "evaluate"),
        "Typo": ("16", "not loaded", "0", {}, ""),
        "'=Notes": ("17", "no player", "0", {}, ""),
        "Text": ("18", "no player", "0", {}, ""),
    }
    ada, games = marks["Ada"], between(event.games, "Ada", "greedy")
    score = ((games.winner == "Ada") + games.winner.isna() / 2).mean()
    assert float(ada["score_low"]) <= float(ada["score"]) == round(score, 4) == float(ada["score_vs_greedy"])
    rating = analysis.ratings(event.games).set_index("player").loc["Ada", ["low", "rating", "high"]]
    assert [int(ada[name]) for name in ("rating_low", "rating", "rating_high")] == list(map(round, rating))
    assert float(marks["Hangs"]["seconds"]) > 3 * OPTIONS["seconds"]
    assert (marks["Typo"]["score"], "SyntaxError" in marks["Typo"]["problem"]) == ("", True)


def test_a_sound_players_games_are_those_of_simulate_in_whichever_seat(event):
    exec(SOUND, names := {})
    ada, games = vn.player(names["play"], name="Ada"), between(event.games, "Ada", "greedy")
    for players in ((ada, "greedy"), ("greedy", ada)):
        alone = vn.simulate(6, players=players, seed=1, swap_sides=True)[::2]
        assert list(games[games.first_player == alone.first_player[0]].cursor_path) == list(alone.cursor_path)


def test_nothing_is_left_behind(event):
    assert hosts_below(os.getpid()) == []
    assert {path.name for path in event.root.iterdir()} == {"class.zip", "out"}


def test_the_table_is_read_back_and_every_row_analysed(event):
    games = vn.read_results(event.out / "games.csv")
    assert list(games.forfeit.dropna()) == list(event.games.forfeit.dropna())
    starts = {(row.opening, vn.recreate(row).start) for row in games.itertuples()}
    assert len(starts) == 3  # every pairing has the same openings
    assert len(vn.turns(games)) == games.turns.sum()
    assert set(analysis.ratings(games).player) == {*list(HANDED_IN)[:5], "greedy"}


def test_the_report_says_what_went_wrong_and_keeps_text_as_text(event):
    text = html.unescape(event.report)
    for words in (
        'File "helper.py", line 8',
        "No such file or directory: 'gone-",
        "while True: pass",
        "covers all calls of play",
        "is withdrawn: it loses its remaining games",
        "venables check hangs.py --seconds 0.3 --forbid evaluate",
        "SyntaxError",
        "player.ipynb is a notebook",
        "past Python's own streams",
        "played 28 games",
        "The board shows the",
    ):
        assert words in text
    assert "&lt;script&gt;alert(1)&lt;/script&gt; player.py" in event.report
    assert "<script" not in event.report
    assert tempfile.gettempdir() not in event.report


def test_the_reports_code_opens_the_very_game_and_brings_back_the_very_error(event, monkeypatch, tmp_path):
    monkeypatch.chdir(event.out)
    assert "Venables replay" in repr(last_value(code_in(event.report, "any"), {}))
    last_value(code_in(event.report, "replay", "Raises"), names := {})
    stored = vn.recreate(between(event.games, "Raises", "greedy").iloc[0])
    assert (names["game"].start, names["game"].moves[:-1]) == (stored.start, stored.moves)
    for name, text in HANDED_IN["Raises"].items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(FileNotFoundError, match=re.search(r"gone-\d+", event.report)[0]):
        exec(code_in(event.report, "retry", "Raises"), names)


RACE = {"game": "tirnoval", "games": 2, "yardsticks": ["rush"], "gauntlet": True, "seed": 1, "seconds": 60}
RACE_FLAGS = ["--game=tirnoval", "--games=2", "--yardsticks=rush", "--gauntlet", "--seed=1", "--seconds=60"]


def without_reviews():
    """Tirnoval's playouts would take most of the time. The test of three seats has them."""
    return patch("venables.tournament.report._TURNS_REVIEWED", 0)


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """A small class that was never stopped, and that played on someone else's executor."""
    root = tmp_path_factory.mktemp("race")
    with ThreadPoolExecutor(2) as executor, without_reviews():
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
    with without_reviews():
        assert main(words) == 0
    assert "4 games with seed 1; 2 were played now." in capsys.readouterr().out
    assert (out / "games.csv").read_bytes() == (race / "games.csv").read_bytes()


def test_three_seats_of_tirnoval(tmp_path, monkeypatch):
    tires = doing("assert len(game.history) < 4, 'tired'", "return game.decision.options[0]")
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
    monkeypatch.chdir(out)
    report = (out / "index.html").read_text("utf-8")
    assert re.search(r"In turn \d+ it played \w+\. .* a win is expected in", report)
    assert "Tirnoval replay" in repr(last_value(code_in(report, "any"), {}))
    names = {}
    assert "Tirnoval replay" in repr(last_value(code_in(report, "replay", "tires"), names))
    monkeypatch.syspath_prepend(folder)
    with pytest.raises(AssertionError, match="tired"):
        exec(code_in(report, "retry", "tires"), names)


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
    for words in ("No faults", "it called best_turns", "2 of 2  100% (", "It seems stronger than random"):
        assert words in said


def test_check_says_what_is_wrong_and_judges_no_strength_then(tmp_path, capsys):
    borrows = "import venables as vn\nplay = vn.player('greedy')"
    assert main(["check", str(folder_of(tmp_path, bot=borrows)), "--games=2", "--forbid=player"]) == 1
    said = capsys.readouterr().out
    for words in ("Made a forbidden call: 10 games", 'File "bot.py", line 2', "The position: ", "What to do"):
        assert words in said
    assert "It seems" not in said


def test_the_code_to_try_again_draws_the_same_numbers_in_the_second_seat(
    tmp_path,
):
    second = doing(
        "assert game.position.to_move == 'first', rng.integers(10**9)", "return vn.best_turns(game)[0].moves"
    )
    folder = folder_of(tmp_path, second=f"import venables as vn\n{second}")
    tournament.run(folder, out=tmp_path / "out", games=2, yardsticks=["sharp"], seed=1, seconds=9)
    report = (tmp_path / "out/index.html").read_text("utf-8")
    last_value(code_in(report, "replay", "second"), names := {})
    with pytest.raises(AssertionError, match=re.search(r"AssertionError: (\d+)", report)[1]):
        exec(code_in(report, "retry", "second").replace("from second import play", second), names)


def test_simulate_takes_a_file(tmp_path, capsys):
    file = str(folder_of(tmp_path, bo=WANDERER, typo=TYPO) / "bo.py")
    assert (
        main(
            [
                "simulate",
                "4",
                "--players",
                file,
                "random",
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
