"""Who meets whom, who is withdrawn, and what a forfeit makes of a game."""

import pytest

from tests.tournament.handmade import ERROR, TIMEOUT, event_of, record_of, results_of
from venables.tournament.records import Fault


def line_ups(event):
    return ["".join(name[0] for name in line_up) for line_up, game in event.fixtures if game == 0]


def test_each_entrant_meets_those_before_it():
    assert line_ups(event_of("cab")) == ["ac", "bc", "ab"]
    assert line_ups(event_of("cabd", seats=3)) == ["abc", "acd", "bcd", "abd"]


def test_in_a_gauntlet_a_file_meets_only_yardsticks():
    event = event_of("ac", yardsticks=["rush", "builder"], gauntlet=True)
    assert line_ups(event) == ["br", "ar", "ab", "cr", "bc"]


FAULTS = {
    "t": ("al", TIMEOUT),
    "c": ("al", Fault("endless", "It went round in a circle.", overtime=True)),
    "e": ("al", ERROR),
    "b": ("bo", TIMEOUT),
    ".": (None, None),
}


@pytest.mark.parametrize(
    ("course", "counted"),
    [
        ("ttt.....", 3),
        ("t.t.t...", 5),
        ("...ctc..", 6),
        ("t.t..t..", 8),  # never three among five
        ("eeeeeeee", 8),
        ("ttbb....", 8),
    ],
)
def test_a_player_is_withdrawn_for_three_timeouts_in_five_games(course, counted):
    event = event_of(["al", "bo"], games=8)
    records = [record_of(event, fixture, *FAULTS[course[fixture[1]]]) for fixture in event.fixtures]
    status = event.status({record.fixture: record for record in reversed(records)})
    assert (status.played, status.missing) == (records[:counted], [])
    assert status.walkovers == {fixture: ["al"] for fixture in event.fixtures[counted:]}


def outcomes(event, records):
    games = results_of(event, records).games[["result", "winner", "forfeited_by", "forfeit_seat", "forfeit"]]
    return games.astype(object).fillna("-").agg(" ".join, axis=1).tolist()


def test_a_forfeit_goes_to_the_opponent_in_whichever_seat():
    event = event_of(["al", "bo"])
    records = [record_of(event, fixture, "al", ERROR) for fixture in event.fixtures]
    assert outcomes(event, records) == ["second bo al first error", "first bo al second error"]


def test_a_forfeit_among_three_leaves_the_game_unfinished():
    event = event_of(["al", "bo", "cy"], games=3, seats=3)
    records = [record_of(event, event.fixtures[0], "cy", TIMEOUT)]
    assert outcomes(event, records) == ["unfinished - cy third time"]


def test_a_withdrawn_player_loses_unplayed_and_two_of_them_leave_a_game_unfinished():
    event = event_of(["al", "bo"], games=4, yardsticks=["rush"])
    slow = [fixture for fixture in event.fixtures if "rush" in fixture[0] and fixture[1] < 3]
    rows = outcomes(event, [record_of(event, fixture, fixture[0][0], TIMEOUT) for fixture in slow])
    assert rows[0] == "unfinished - al first withdrawn"
    assert rows[6:8] == ["second rush al first time", "first rush al second withdrawn"]
    assert len(rows) == 12
