"""Which games are handed out, and which of them the journal saves from being played again."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

import venables as vn
from tests.support import ROOT
from tests.tournament.handmade import TIMEOUT, event_of, file_of, record_of
from venables.common.runs.pools import pool_of
from venables.tournament.journal import Journal
from venables.tournament.scheduler import Scheduler


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


def played_now(event, path, slow=None):
    """The fixtures that one sitting asks for. The `slow` player always runs out of time."""
    asked, journal = [], Journal(path)

    def play(players, fixtures):
        asked.extend(fixtures)
        fault = (slow, TIMEOUT) if slow in fixtures[0][0] else ()
        return [record_of(event, fixture, *fault) for fixture in fixtures]

    journal.begin(event.settings)
    with ThreadPoolExecutor(1) as thread:
        Scheduler(event, journal, pool_of(thread, 1), play, 1).play_all(False)
    return asked


def games_of(name, event):
    return [fixture for fixture in event.fixtures if name in fixture[0]]


def test_a_late_or_changed_file_plays_only_its_own_games(path):
    assert len(played_now(event_of(["bo", "cy"]), path)) == 2
    late = event_of(["bo", "cy", "al"])
    assert played_now(late, path) == games_of("al", late)
    assert played_now(late, path) == []
    changed = replace(late, entrants={**late.entrants, "bo": file_of("bo", "# mended")})
    assert played_now(changed, path) == games_of("bo", late)


def test_a_withdrawn_players_games_are_not_handed_out(path):
    event = event_of(["al", "bo", "cy"], games=8)
    due = [(line_up, index) for line_up, index in event.fixtures if index < 4 or "al" not in line_up]
    assert sorted(played_now(event, path, slow="al")) == due


def test_a_game_whose_line_was_cut_off_is_played_again_once(path):
    event = event_of(["al", "bo"])
    played_now(event, path)
    path.write_text(path.read_text()[:-20])
    assert played_now(event, path) == event.fixtures[-1:]
    assert played_now(event, path) == []


def test_a_line_up_that_has_games_keeps_its_order_at_the_table(path):
    event = event_of(["al", "bo", "cy"], games=3, seats=3)
    earlier = replace(event, begun=(event.line_ups[0][::-1],))
    assert played_now(earlier, path) != event.fixtures
    assert played_now(replace(event, begun=Journal(path).line_ups(event)), path) == []


def test_a_file_keeps_its_games_when_a_built_in_player_has_taken_its_name(path):
    played_now(event_of(["planner", "al"]), path)
    event = event_of(["al"], yardsticks=["rush"])
    event = replace(
        event, entrants={"al": file_of("al"), "planner (own)": file_of("planner (own)", "# planner")}
    )
    assert played_now(event, path) == []


def test_the_kept_journals_open_whole():
    for version, calls in ((1, ["unknown"]), (2, ["evaluate"])):
        journal = Journal(ROOT / f"tests/samples/tournament-v{version}.jsonl")
        ada = SimpleNamespace(digest=journal._lines[-1]["digests"][0])
        records = journal.records(SimpleNamespace(files={"ada": ada}, settings=event_of("ab").settings))
        assert (len(records), records[("ada", "planner"), 1].usage["ada"].calls) == (6, calls)


def test_other_settings_need_another_folder(path):
    settings = event_of("ab").settings
    Journal(path).begin(settings)
    with pytest.raises(vn.VenablesError, match=r"holds a tournament with seconds 1\.0, not 2\.0"):
        Journal(path).begin(replace(settings, seconds=2.0))
