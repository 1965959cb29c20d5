"""Each way in which a player's process can fail, in one real game."""

import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

import venables as vn
from tests.tournament.bots import BROKEN, GAMBLER, doing
from tests.tournament.handmade import file_of
from venables.tournament import process
from venables.tournament import referee as refereeing
from venables.tournament.cures import cure_for
from venables.tournament.event import Settings
from venables.tournament.referee import Referee

pytestmark = pytest.mark.slow

SETTINGS = Settings("venables", vn.Rules(), 2, 1, 1, 200)


def referee_with(seconds):
    return closing(Referee(replace(SETTINGS, seconds=seconds)))


def fault_of(referee, file):
    (record,) = referee.play([file, "random"], [((file.name, "random"), 0)])
    assert record.culprit == file.name
    return record.fault


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_player_forfeits_for_its_reason(name):
    source, reason, words = BROKEN[name]
    runs_out_of_time = reason in ("time", "endless")
    with referee_with(seconds=0.2 if runs_out_of_time else 10) as referee:
        fault = fault_of(referee, file_of(name, source))
    assert (fault.reason, fault.overtime) == (reason, runs_out_of_time)
    assert words in fault.message + fault.trace + cure_for(fault, SETTINGS).text


def test_a_time_out_keeps_the_moves_up_to_the_call_that_hung():
    hangs = doing(
        "while game.history: pass",
        "return min(game.legal_moves(), key=lambda move: game.preview(move).ends_turn)",
    )
    with referee_with(seconds=0.05) as referee:
        fault = fault_of(referee, file_of("hangs", hangs))
    assert (fault.reason, len(fault.steps), "line 4" in fault.trace) == ("time", 1, True)


BURN = """
import multiprocessing, subprocess, sys, time

def burn(seconds):
    began = time.process_time()
    while time.process_time() - began < seconds:
        pass

pool = multiprocessing.get_context("fork").Pool(1)

def play(game, rng):
    WORK
    return rng.choice(game.legal_moves())
"""


@pytest.mark.parametrize(
    "work",
    [
        "pool.apply(burn, (0.4,))",
        "child = multiprocessing.Process(target=burn, args=(0.4,)); child.start(); child.join()",
        "subprocess.run([sys.executable, '-c', 'while True: pass'])",
    ],
)
def test_the_time_of_a_players_processes_counts(work):
    with referee_with(seconds=0.2) as referee:
        fault = fault_of(referee, file_of("delegates", BURN.replace("WORK", work)))
    assert (fault.reason, "0.2 s of CPU time" in fault.message) == ("time", True)


# Its import costs more than a turn may. It ends while the watcher is held up, as on a busy machine.
HOLDS_UP_THE_WATCHER = """
import threading, time
from venables.classic.kernel import loader

is_held_up, has_looked = threading.Event(), threading.Event()

def is_loading():
    if is_held_up.is_set():
        has_looked.set()
    else:
        is_held_up.set()
        time.sleep(0.3)
    return False

began = time.process_time()
while time.process_time() - began < 0.25:
    pass
loader.is_loading = is_loading
is_held_up.wait()

def play(game, rng):
    has_looked.wait()
    return rng.choice(game.legal_moves())
"""


def test_a_late_look_at_the_clock_does_not_charge_one_answer_to_the_next():
    with referee_with(seconds=0.2) as referee:
        (record,) = referee.play([file_of("late", HOLDS_UP_THE_WATCHER), "greedy"], [(("late", "greedy"), 0)])
    assert record.fault is None


SET_UPS = {
    "import in play": ("", "from scipy.stats import beta"),
    "compile in play": (
        "import numba, numpy as np\nscore = numba.njit(lambda x: np.sort(x)[0])",
        "score(np.ones(3))",
    ),
}


@pytest.mark.parametrize("cause", SET_UPS)
def test_one_off_work_in_play_is_told_apart_and_its_cure_works(cause):
    top, line = SET_UPS[cause]
    source = f"{top}\n{doing(line, 'return rng.choice(game.legal_moves())')}"
    cured = file_of("cured", f"{source}{line}")
    with closing(Referee(replace(SETTINGS, seconds=0.15, memory=1_000))) as referee:
        fault = fault_of(referee, file_of("slow", source))
        (record,) = referee.play([cured, "greedy"], [(("cured", "greedy"), 0)])
    assert (fault.cause, fault.trace.splitlines()[-1].strip(), record.fault) == (cause, line, None)
    assert "less deeply" not in cure_for(fault, SETTINGS).text


def test_a_file_that_the_disk_refuses_costs_only_its_player():
    file = replace(file_of("odd"), belongings=(("x" * 300, b""),))
    with referee_with(seconds=1) as referee:
        assert "File name too long" in referee.try_import(file).message


def test_a_sleeper_is_stopped_by_the_clock_on_the_wall_and_gets_another_try_after_a_pause(
    monkeypatch, tmp_path
):
    tries = tmp_path / "tries"
    file = file_of(
        "sleeps", doing(f"print(1, file=open({str(tries)!r}, 'a'), flush=True)", "time.sleep(999)")
    )

    def clock():
        """The machine stands still for an hour during the first try, and the second takes its time."""
        count = len(tries.read_text().split()) if tries.exists() else 0
        return time.monotonic() + 3_600 * (count > 0)

    for module in (process, refereeing):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=clock))
    monkeypatch.setattr(process, "_WALL_SPARE", 0.2)
    with referee_with(seconds=0.01) as referee:
        fault = fault_of(referee, file)
    assert (fault.reason, fault.overtime, "Does it sleep" in fault.message) == ("time", True, True)
    assert tries.read_text().split() == ["1", "1"]


def test_a_game_repeats_whatever_its_process_has_played_before():
    file, printed = file_of("gambles", GAMBLER), []
    for numbers in ([1], [0, 1]):
        with referee_with(seconds=10) as referee:
            records = referee.play([file, "greedy"], [((file.name, "greedy"), number) for number in numbers])
        printed += [record.usage[file.name].output.splitlines()[:3] for record in records]
    assert printed[0] == printed[2] != printed[1]


def test_an_endless_import_is_stopped(monkeypatch):
    monkeypatch.setattr(process, "IMPORT_SECONDS", 0.1)
    monkeypatch.setattr(process, "_WALL_SPARE", 60)
    with referee_with(seconds=1) as referee:
        fault = referee.try_import(file_of("stuck", "while True: pass"))
    assert fault.message == "It used more than 0.1 s of CPU time to import."
