"""Each way in which a player's process can fail, in one real game."""

from contextlib import closing

import pytest

import venables as vn
from tests.tournament.bots import BROKEN, doing
from tests.tournament.handmade import file_of
from venables.tournament import process
from venables.tournament.event import Settings
from venables.tournament.referee import Referee

pytestmark = pytest.mark.slow


def referee_with(seconds):
    return closing(Referee(Settings("venables", vn.Rules(), 2, 1, seconds, 200)))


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
    assert words in fault.message + fault.trace


def test_a_sleeper_is_stopped_by_the_clock_on_the_wall(monkeypatch):
    file = file_of("sleeps", doing("time.sleep(999)"))
    with referee_with(seconds=0.01) as referee:
        assert referee.try_import(file) is None
        monkeypatch.setattr(process, "_WALL_SPARE", 0.2)
        fault = fault_of(referee, file)
    assert (fault.reason, fault.overtime, "Does it sleep" in fault.message) == ("time", True, True)


def test_an_endless_import_is_stopped(monkeypatch):
    monkeypatch.setattr(process, "IMPORT_SECONDS", 0.1)
    monkeypatch.setattr(process, "_WALL_SPARE", 60)
    with referee_with(seconds=1) as referee:
        fault = referee.try_import(file_of("stuck", "while True: pass"))
    assert fault.message == "It used more than 0.1 s of CPU time to import."
