"""The coach's verdicts, hints and threats in constructed positions."""

from itertools import pairwise

import pandas as pd
import pytest

import venables as vn
from tests.support import VARIANTS, constructed, played
from venables.classic.coach.advice import hint, threats
from venables.classic.coach.sight import FIVE_MOVES, in_moves, in_shifts
from venables.classic.widgets.judge import sight_against

MISSES_A_WIN = "RBBYRRGA/GYAGGYYB/BYRRBAAR/RGGAYGBY/YBBAYGRA/AAYGBARB/GRYGBAYB/BBAARRYG e7 e3,e8 BG GB 2"
LEAVES_A_PIECE = (
    "RAYYABGR/RBBGAYYR/YYARRGAA/ARGBYGBY/BRGBAABG/BAAYGRRA/GGRYBBYY/ABBGRAAR d1,e2,b5,a8 f1,d5,g7 YB AY 2"
)


def reviewed(game, moves, **options):
    return vn.review(played(game, moves), **options).iloc[0]


def test_a_missed_win_is_a_blunder_and_an_open_piece_a_mistake():
    row = reviewed(vn.Game(MISSES_A_WIN), "GG GR RR")
    assert (row.verdict, row.reason, row.better) == ("blunder", "missed win", "RB RG")
    row = reviewed(vn.Game(LEAVES_A_PIECE), "AB")
    assert (row.verdict, row.reason, row.reply) == ("mistake", "piece left open", "BB")
    assert row.comment.startswith("Black Tree can now take f2 in one shift, with BB.")
    assert row.lost > 0


@pytest.mark.parametrize("own", ["a1,c1", "a1,c1,e1,e2,f1,f2,g1,h1"], ids=["behind", "ahead"])
def test_a_free_piece_is_a_mistake_whoever_leads(own):
    row = reviewed(constructed(own, "a2,f8,g8,h8", cursor="BB", B="a1 c1", Y="a2", G="c2"), "BG", sight=5)
    assert (row.verdict, row.reason, row.better) == ("mistake", "missed capture", "BY")


@pytest.mark.parametrize(
    ("cursor", "moves", "sight", "verdict"),
    [("GG", "GR", 4, "mistake"), ("GG", "GR", 3, "inaccuracy"), ("RG", "GG GR", 3, "good")],
)
def test_a_slip_at_the_edge_of_sight_is_an_inaccuracy_and_one_beyond_is_none(cursor, moves, sight, verdict):
    game = constructed("a1,c1", "a2,g8,h8", cursor=cursor, B="a1", Y="a2", G="c1", R="c2")
    assert reviewed(game, moves, sight=sight).verdict == verdict


def test_a_turn_that_beats_all_in_sight_is_praised():
    game = constructed("a1,c1", "a2,g8,h8", cursor="RR", G="a1", Y="a2", R="c1 c2")
    row = reviewed(game, "RG RB RY GY", sight=3)
    assert (row.verdict, row.comment[:11]) == ("good", "Well found!")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shifts": 5}, "from 1 to 4"),
        ({"shifts": 2, "sight": 5}, "not both"),
        ({"sight": 2}, "from 3 to 8"),
        ({"sight": 9}, "from 3 to 8"),
        ({"sight": 5, "nodes": 10}, "not both"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.review(vn.Game.new(seed=1), **options)


def test_a_game_without_a_finished_turn_has_the_same_columns():
    columns = [
        "turn",
        "side",
        "line",
        "before",
        "after",
        "lost",
        "verdict",
        "better",
        "reason",
        "reply",
        "comment",
    ]
    assert list(vn.review(vn.Game.new(seed=1)).columns) == columns
    assert pd.isna(reviewed(vn.Game.new(seed=1), "BR").verdict)


def test_threats_count_the_opponents_moves_from_its_own_cursor():
    game = constructed("a1,e5,h1", "a2,e6", G="a2", B="a1", Y="e6 e5")
    for rules, moves in ((game.rules, {"a1": 3}), (vn.Rules(icc_wraps=True), {"a1": 3, "e5": 4})):
        found = threats(game.position, rules, FIVE_MOVES.reply)
        assert {square: len(line.moves) for square, line in found.items()} == moves


def follow_hints(game, sight, moves):
    """Returns each hint that was followed."""
    hints = []
    while len(game.history) < moves and not game.outcome:
        hints.append(hint(game, sight))
        game.play(hints[-1].moves[0])
    return hints


@pytest.mark.parametrize(
    "option", [{"shifts": 1}, {"shifts": 2}, {"shifts": 3}, {"sight": 4}, {"sight": 7}], ids=str
)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_a_hint_keeps_its_plan_and_a_turn_that_follows_it_is_never_marked(seed, option):
    sight = in_shifts(option["shifts"]) if "shifts" in option else in_moves(option["sight"])
    game = vn.Game.new(seed=seed, rules=VARIANTS[seed * 4])
    hints = follow_hints(game, sight, 80)
    assert not any(found.is_too_late for found in hints)
    assert all(len(one.moves) == 1 or one.moves[1:] == after.moves for one, after in pairwise(hints))
    assert set(vn.review(game, **option).verdict.dropna()) == {"good"}


def test_walks_are_free_unless_a_turn_limit_counts_them():
    def verdict(**rules):
        game = constructed(
            "a1,c1", "a2,g8,h8", cursor="RR", B="a1", Y="a2", R="c1", G="c2", rules=vn.Rules(**rules)
        )
        return reviewed(game, "RG", shifts=1).verdict

    assert [verdict(), verdict(turn_limit=5), verdict(turn_limit=4)] == ["blunder", "blunder", "good"]


def test_giving_a_win_away_is_a_blunder_even_at_the_edge_of_sight():
    assert reviewed(vn.Game(MISSES_A_WIN), "GG GR RR", sight=3).verdict == "blunder"
    position = "AAYBRYYR/RRYBRGAR/BBGAYGBB/AARRBAYG/GGYYBRYA/RRAAGGBA/BYGRRYBG/BYGBBARR"
    rules = vn.Rules(turn_limit=6, min_pieces=4)
    game = vn.Game(f"{position} f1,c3,d3,b8 c2,a3,b5,b7 YA YG 2", rules=rules)
    assert reviewed(game, "YR AR", sight=5).verdict == "blunder"


def test_the_sight_follows_the_strongest_level():
    players = [None, "my player", "casual", "sharp", "greedy", "planner", "master"]
    assert [sight_against([None, name]).turn.number for name in players] == [2, 2, 2, 2, 3, 4, 4]
    assert str(sight_against(["master"])) == "The coach sees four shifts, and replies of three shifts."
