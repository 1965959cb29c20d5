"""Who meets whom, who is withdrawn, and what a forfeit makes of a game."""

import pytest

from tests.tournament.handmade import ERROR, TIMEOUT, event_of, record_of, results_of
from venables.tournament.records import Fault


def line_ups(event):
    return sorted("".join(sorted(name[0] for name in line_up)) for line_up in event.line_ups)


def test_everyone_meets_everyone():
    assert line_ups(event_of("cab")) == ["ab", "ac", "bc"]
    assert line_ups(event_of("cabd", seats=3)) == ["abc", "abd", "acd", "bcd"]


def test_in_a_gauntlet_a_file_meets_only_yardsticks():
    event = event_of("ac", yardsticks=["rush", "builder"], gauntlet=True)
    assert line_ups(event) == ["ab", "ar", "bc", "br", "cr"]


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
        ("ttt.....", 4),  # the opening is played to its end
        (".ttt....", 4),
        ("...ctc..", 6),
        (".tt.t...", 8),  # never three in two whole openings
        ("eeeeeeee", 8),
        ("ttbb....", 8),
    ],
)
def test_a_player_is_withdrawn_for_three_timeouts_in_two_openings(course, counted):
    event = event_of(["al", "bo"], games=8)
    records = [record_of(event, fixture, *FAULTS[course[fixture[1]]]) for fixture in event.fixtures]
    status = event.status({record.fixture: record for record in reversed(records)})
    assert (status.played, status.missing) == (records[:counted], [])
    assert status.walkovers == dict.fromkeys(event.fixtures[counted:], "al")


def outcomes(event, records):
    games = results_of(event, records).games[["result", "winner", "forfeited_by", "forfeit_seat", "forfeit"]]
    return games.astype(object).fillna("-").agg(" ".join, axis=1).tolist()


def test_a_forfeit_goes_to_the_opponent_in_whichever_seat():
    event = event_of(["al", "bo"])
    records = [record_of(event, fixture, "al", ERROR) for fixture in event.fixtures]
    assert outcomes(event, records) == ["second bo al first error", "first bo al second error"]


def test_a_forfeit_among_three_leaves_the_game_unfinished():
    event = event_of(["al", "bo", "cy"], games=3, seats=3)
    last = event.line_ups[0][-1]
    records = [record_of(event, event.fixtures[0], last, TIMEOUT)]
    assert outcomes(event, records) == [f"unfinished - {last} third time"]


def test_a_withdrawn_player_loses_unplayed_to_that_opponent_alone():
    event = event_of(["al", "bo"], games=6, yardsticks=["rush"])
    records = [record_of(event, (("al", "rush"), index), "al", TIMEOUT) for index in range(4)]
    assert outcomes(event, records)[3:] == [
        "first rush al second time",
        "second rush al first withdrawn",
        "first rush al second withdrawn",
    ]
    assert len(event.status({record.fixture: record for record in records}).missing) == 12
