import re

import pytest

from tests.tournament.handmade import ERROR, TIMEOUT, event_of, record_of, results_of
from venables.cli.check import verdict
from venables.tournament.intake import BELONGS, Fate, Origin
from venables.tournament.marks import marks_table
from venables.tournament.records import Fault, Usage
from venables.tournament.report import report_page
from venables.tournament.summary import leaderboard, player_summaries

# Who loses each pairing's two games. Bo and cy both win three, though bo swept cy.
LOSERS = {
    ("al", "bo"): ("bo", "bo"),
    ("al", "cy"): ("al", "cy"),
    ("al", "di"): ("di", "di"),
    ("bo", "cy"): ("cy", "cy"),
    ("bo", "di"): ("bo", "di"),
    ("cy", "di"): ("di", "di"),
}


@pytest.fixture(scope="module")
def results():
    event = event_of(["di", "cy", "bo", "al"])
    records = [record_of(event, (pair, game), LOSERS[pair][game], ERROR) for pair, game in event.fixtures]
    return results_of(event, records)


def test_the_leaderboard_follows_the_scores_and_equal_records_share_a_place(results):
    board = leaderboard(results)[["place", "player", "wins", "forfeits"]]
    assert board.to_numpy().tolist() == [[1, "al", 5, 1], [2, "bo", 3, 3], [2, "cy", 3, 3], [4, "di", 1, 5]]


@pytest.mark.slow
def test_players_who_share_a_place_each_have_their_own_page(results):
    page = report_page(results, 1)
    assert re.findall(r"<tr><td>(\d)</td>", page) == ["1", "2", "2", "4"]
    assert page.count("Joint place 2 of 4") == 2
    links = dict(re.findall(r'<a href="#(player-\w+)">(\w+)</a>', page))
    pages = dict(re.findall(r'<main id="(player-\w+)".*?<h1>(\w+)</h1>', page, re.DOTALL))
    assert links == pages
    assert sorted(pages.values()) == ["al", "bo", "cy", "di"]


def test_the_marks_give_the_times_and_keep_a_students_words_from_being_formulas():
    event = event_of(["al", "bo"])
    records = [record_of(event, fixture, "bo", ERROR) for fixture in event.fixtures]
    records[0].usage["al"], records[1].usage["al"] = Usage(3, 0.9, 0.7), Usage(1, 0.1, 0.1)
    results = results_of(event, records)
    results.intake.origins["al"] = Origin("", "=al.py", [Fate("@notes.rar", BELONGS, "It is not opened.")])
    al = marks_table(results).iloc[0]
    assert (al.seconds, al.seconds_per_turn, al.longest_turn) == (1, 0.25, 0.7)
    assert (al.file, al.problem) == ("'=al.py", "'@notes.rar: It is not opened.")


def test_errors_from_one_place_are_one_kind_of_fault():
    event = event_of(["al", "bo"], games=4)
    traces = ["line 1\nKeyError: 1", "line 2\nKeyError: 1", "line 1\nKeyError: 2"]
    faults = [*(Fault("error", "", trace) for trace in traces), Fault("illegal", "")]
    records = [record_of(event, fixture, "al", faults[fixture[1]]) for fixture in event.fixtures]
    summaries = player_summaries(results_of(event, records))
    assert list(summaries["al"].forfeits.values()) == [[0, 2], [1], [3]]
    assert not summaries["bo"].forfeits


def test_a_withdrawn_players_games_are_forfeits_and_were_not_played():
    event = event_of(["al"], games=6, yardsticks=["rush"])
    results = results_of(event, [record_of(event, fixture, "al", TIMEOUT) for fixture in event.fixtures[:4]])
    marks = marks_table(results)[["games", "played", "forfeits", "forfeits_withdrawn"]]
    assert (results.played, marks.to_numpy().tolist()) == (4, [[6, 4, 6, 2]])


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ((1, 0.5, 0), "It seems stronger than a; about as strong as b; weaker than c."),
        ((1, 1, 0), "It seems stronger than a and b; weaker than c."),
        ((0.5, 1, 0.5), "These games do not place it among a, b and c."),
        ((1, 0, 1), "It seems stronger than a. These games do not place it among b and c."),
    ],
)
def test_checks_verdict_keeps_to_the_order_of_the_ladder(scores, words):
    assert verdict(dict(zip("abc", scores, strict=True))).startswith(words)
