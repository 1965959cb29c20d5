import errno
import os
import re
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest

import venables as vn
from venables import tirnoval
from venables.cli import main
from venables.common.runs import streaming
from venables.common.runs.series import Series

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.mark.parametrize("kind", ["csv", "parquet"])
@pytest.mark.slow
def test_the_command_writes_the_same_games_in_batches_and_prints_their_rates(
    tmp_path, kind, capsys, monkeypatch
):
    monkeypatch.setattr(streaming, "_BATCH", 10)
    path = tmp_path / f"games.{kind}"
    options = "--players beginner greedy --seed 4 --swap-sides --pieces 3 --diagonals"
    assert main(["simulate", "90", *options.split(), "--out", str(path)]) == 0

    games = vn.simulate(
        90, players=("beginner", "greedy"), seed=4, swap_sides=True, rules=vn.Rules(pieces=3, diagonals=True)
    )
    assert getattr(pd, f"read_{kind}")(path).to_csv() == games.to_csv()
    rates = vn.rates(games, by=["first_player", "second_player"])
    assert rates.to_string(index=False, float_format="{:.4f}".format) in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "message"),
    [("taken.csv", "already exists"), ("games.txt", "must end in"), ("no/games.csv", "Cannot write")],
)
def test_a_bad_file_name(tmp_path, capsys, name, message):
    (tmp_path / "taken.csv").write_text("mine")
    assert main(["simulate", "5", "--out", str(tmp_path / name)]) == 1
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_no_games_make_a_file_with_the_columns(tmp_path, kind):
    assert main(["simulate", "0", "--out", str(tmp_path / f"games.{kind}")]) == 0
    assert list(getattr(pd, f"read_{kind}")(tmp_path / f"games.{kind}")) == list(vn.simulate(0))


@pytest.mark.parametrize("kind", ["csv", "parquet"])
@pytest.mark.slow
def test_a_target_that_cannot_be_replaced_loses_nothing(tmp_path, kind, capsys, monkeypatch):
    target, replace = tmp_path / f"games.{kind}", os.replace
    target.write_text("old")

    def locked(source, destination):
        if os.fspath(destination) == str(target):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, destination)

    monkeypatch.setattr(os, "replace", locked)
    assert main(["simulate", "50", "--seed", "1", "--out", str(target), "--overwrite"]) == 1
    (kept,) = tmp_path.glob("*.partial")
    assert f"Access is denied. The 50 games finished so far are in {kept}.\n" in capsys.readouterr().err
    assert vn.read_results(kept).to_csv() == vn.simulate(50, seed=1).to_csv()
    assert target.read_text() == "old"


def test_a_slow_run_reaches_its_csv_file_before_a_batch_is_full(tmp_path, monkeypatch):
    monkeypatch.setattr(streaming, "_BATCH_SECONDS", -1)
    play, on_disk = Series.play, []

    def look_and_play(*arguments):
        on_disk.extend(len(path.read_text().splitlines()[1:]) for path in tmp_path.iterdir())
        return play(*arguments)

    monkeypatch.setattr(Series, "play", look_and_play)
    assert main(["simulate", "2", "--game", "tirnoval", "--workers", "1", "-o", str(tmp_path / "a.csv")]) == 0
    assert on_disk == [0, 1]


def start(folder, words, file_limit=None):
    def prepare():
        import resource

        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if file_limit:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))

    program = (
        "import sys; from venables.cli import main; from venables.common.runs import streaming; "
        "streaming._BATCH, streaming._BATCH_SECONDS = 200, 600; sys.exit(main())"
    )
    return psutil.Popen(
        [sys.executable, "-c", program, "simulate", "--seed", "1", *words],
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(folder)},
        preexec_fn=prepare,
        start_new_session=True,
    )


@posix
@pytest.mark.slow
@pytest.mark.parametrize(("kind", "room"), [("csv", 400_000), ("parquet", 900_000)])
def test_a_full_disk_leaves_readable_files(tmp_path, kind, room):
    vn.simulate(1)  # so that the compile cache is not what fills up
    words = ["10000000", "--workers", "1", "--out", tmp_path / f"games.{kind}"]
    run = start(tmp_path, words, file_limit=room)
    (line,) = run.communicate(timeout=60)[1].splitlines()
    assert run.returncode == 1
    assert "Cannot write" in line
    parts = []
    for count, path in re.findall(r"([\d,]+) are in (\S+partial)", line):
        parts.append(vn.read_results(path))
        assert f"{len(parts[-1]):,}" == count
    assert len(parts) == len(list(tmp_path.glob("*.partial"))) == 2
    assert len(parts[0]) > 2000
    kept = pd.concat(parts, ignore_index=True)
    assert kept.game.is_unique
    whole = vn.simulate(int(kept.game.max()) + 1, seed=1)
    assert kept.to_csv(index=False) == whole.iloc[kept.game].to_csv(index=False)


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    ("whom", "how", "kind", "status"),
    [
        ("all", "SIGINT", "csv", 130),
        ("all", "SIGTERM", "parquet", 143),
        ("command", "SIGHUP", "csv", 143),
        ("worker", "SIGKILL", "parquet", 1),
        ("command", "SIGKILL", "csv", -9),
    ],
)
def test_a_stopped_command_keeps_its_games_and_leaves_no_process(tmp_path, whom, how, kind, status):
    words = ["9000000", "--game", "tirnoval", "--workers", "2", "--out", tmp_path / f"games.{kind}"]
    run, number = start(tmp_path, words), getattr(signal, how)
    while run.poll() is None and not any(path.stat().st_size for path in tmp_path.glob("*.partial")):
        time.sleep(0.05)
    children = run.children()
    if whom == "all":
        os.killpg(run.pid, number)
    else:
        workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        (workers[0] if whom == "worker" else run).send_signal(number)
    message = run.communicate(timeout=60)[1]  # it returns only once every child has let go of the pipe
    assert run.returncode == status
    (left,) = tmp_path.glob("games*")
    assert left.suffix == ".partial"
    games = vn.read_results(left)
    assert len(games) >= 200
    tirnoval.recreate(games.iloc[-1])
    if status > 0:
        (line,) = message.splitlines()
        assert line.endswith(f"The {len(games):,} games finished so far are in {left}.")
