import signal
import subprocess
import sys
import time

import pandas as pd
import pytest

import venables as vn
from venables.cli import main
from venables.common.runs import streaming


@pytest.mark.parametrize("kind", ["csv", "parquet"])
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


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_a_stopped_run_leaves_nothing_that_looks_whole(tmp_path, how):
    run = subprocess.Popen(
        [sys.executable, "-m", "venables", "simulate", "50000000", "--out", tmp_path / "games.csv"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while run.poll() is None and not any(path.stat().st_size > 10**6 for path in tmp_path.iterdir()):
        time.sleep(0.05)
    run.send_signal(getattr(signal, how))
    message = run.communicate()[1]
    (left,) = tmp_path.iterdir()
    assert left.suffix == ".partial"
    if how == "SIGINT":
        assert f"The {len(pd.read_csv(left)):,} games finished so far are in {left}" in message
