"""The coach's verdicts, held to hand-made cases and to a separate plain search that uses only `Game`."""

import random
import re
from functools import cache

import pytest

import venables as vn
from tests.support import VARIANTS, constructed, played
from venables.classic.coach.advice import hint, threats
from venables.classic.coach.comments import SlipKind
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import sight_of
from venables.classic.engine.game import split_turns
from venables.classic.players import plain

SIGHT = sight_of()
NUMBERS = {word: number for number, word in enumerate(["no", "one", "two", "three", "four", "five", "six"])}
SQUARES, LINE = r"((?:[a-h]\d(?:, | and )?)+)", r"((?:[RGBYA]{2} )+)"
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
    assert row.comment == "This leaves f2 open: Black Tree takes it in one move. YY would have saved it."
    assert row.lost > 0


@pytest.mark.parametrize("own", ["a1,c1", "a1,c1,e1,e2,f1,f2,g1,h1"], ids=["behind", "ahead"])
def test_a_free_piece_is_a_mistake_whoever_leads(own):
    row = reviewed(constructed(own, "a2,f8,g8,h8", cursor="BB", B="a1 c1", Y="a2", G="c2"), "BG")
    assert (row.verdict, row.comment) == ("mistake", "This misses a free piece: BY takes a2.")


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
    [({"sight": 2}, "from 3 to 8"), ({"sight": 9}, "from 3 to 8"), ({"sight": 5, "nodes": 10}, "not both")],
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
    assert reviewed(vn.Game.new(seed=1), "BR").verdict == "good"


def test_threats_count_the_opponents_moves_from_its_own_cursor():
    game = constructed("a1,e5,h1", "a2,e6", G="a2", B="a1", Y="e6 e5")
    assert threats(game.position, game.rules, SIGHT) == {"a1": 3}
    assert threats(game.position, vn.Rules(icc_wraps=True), SIGHT) == {"a1": 3, "e5": 4}


def ends(game, moves):
    """A copy of the game after each way to end its turn within so many moves."""
    for move in game.legal_moves() if moves else ():
        after = game.copy()
        yield from [after] if after.play(move).ends_turn else ends(after, moves - 1)


def capturing(game, moves):
    return [after for after in ends(game, moves) if after.history[-1].captured]


def count(game, side):
    if game.outcome:
        return {side: 100, "draw": 0}.get(game.outcome.result, -100)
    return len(game.position.pieces.of(side)) - len(game.position.pieces.of(side.other))


def worth(game, side, sight):
    answered = (
        max(count(last, side) for last in (reply, *capturing(reply, sight.recapture)))
        for reply in capturing(game, sight.reply)
    )
    return min([count(game, side), *answered])


@cache
def judged_turns(seed, sight, rules=None):
    """The turns of a small game between careless players, each with its verdict."""
    variant, rng = VARIANTS[seed % len(VARIANTS)], random.Random(seed)
    game = vn.Game.new(seed=seed, rules=rules or vn.Rules(**vars(variant) | {"pieces": 3 + seed % 4}))
    for _ in range(20):
        if not game.outcome:
            played(game, rng.choice(plain.endings(game, 60)).moves)
    turns = [turn for turn in split_turns(game.history) if turn[-1].ends_turn]
    return [(turn, game.rules, judge(turn, game.rules, sight_of(sight), "Rival")) for turn in turns]


HOUSE_MIXES = [
    vn.Rules(pieces=6, turn_limit=3, quiet_opening=True),
    vn.Rules(pieces=8, min_pieces=6, same_square=False, same_color=False),
    vn.Rules(pieces=5, min_pieces=3, turn_limit=2, sacrifices=False),
]


@pytest.mark.parametrize(
    ("seed", "house_rules"), [*((seed, None) for seed in range(4)), *((1, mix) for mix in HOUSE_MIXES)]
)
@pytest.mark.slow
def test_a_turn_is_marked_exactly_if_a_plain_search_finds_a_better_one(seed, house_rules):
    sight = sight_of(4)
    for turn, rules, judged in judged_turns(seed, 4, house_rules):
        side, before = turn[0].side, vn.Game(turn[0].before, rules=rules)
        value = worth(vn.Game(turn[-1].after, rules=rules), side, sight)
        best = max((worth(after, side, sight) for after in ends(before, sight.turn)), default=value)
        assert judged.is_marked == (best > value), (before.position, judged)
        if judged.is_marked:
            assert worth(played(before, judged.better), side, sight) == best
            assert judged.verdict != "mistake" or best - value == 1


def squares(text):
    return sorted(re.findall(r"[a-h]\d", text))


def threatened_at(start, rules):
    passed = vn.Game(str(start.replace(to_move=start.to_move.other)).removesuffix(" 0q"), rules=rules)
    return {square for after in capturing(passed, SIGHT.reply) for square in after.history[-1].captured}


def check_claims(turn, rules, judged):
    """Play out each claim, and strike it from the comment. Returns the words that are left."""
    side, text = turn[0].side, judged.comment
    after = vn.Game(turn[-1].after, rules=rules)
    better = played(vn.Game(turn[0].before, rules=rules), judged.better)
    reply = played(after.copy(), judged.reply)
    taken = sorted(better.history[-1].captured) if judged.better else []
    is_free = not capturing(better, SIGHT.reply) and not any(result.sacrificed for result in better.history)
    answers = [last for last in capturing(reply, SIGHT.recapture) if judged.reply]

    def is_best():
        return not judged.is_marked

    def gain():
        return worth(better, side, SIGHT) - worth(after, side, SIGHT)

    def leaves_open(found):
        last = reply.history[-1]
        return (squares(found[1]), NUMBERS[found[2]]) == (
            sorted(last.captured),
            len(judged.reply),
        ) and last.ends_turn

    claims = {
        rf"leaves {SQUARES} open: Rival takes (?:it|both|them all) in (\w+) moves?": leaves_open,
        r"loses only (\w+) pieces? for it": lambda found: (
            NUMBERS[found[1]] in {len(last.history[-1].captured) for last in answers}
        ),
        r"and wins": lambda _: reply.outcome.result == side.other,
        r"the game is drawn": lambda _: any(
            last.outcome and last.outcome.result == "draw" for last in (reply, *answers)
        ),
        rf"Rival can now take {SQUARES}": lambda found: (
            squares(found[1]) in [sorted(last.history[-1].captured) for last in capturing(after, SIGHT.reply)]
        ),
        rf"This takes {SQUARES}": lambda found: squares(found[1]) == sorted(turn[-1].captured),
        rf"sacrifices (?:a teammate|\w+ teammates,) on {SQUARES}": lambda found: (
            set(squares(found[1])) == {square for result in turn for square in result.sacrificed}
        ),
        r"(?:That is one against one, a draw|This draws the game)": lambda _: after.outcome.result == "draw",
        r"This wins the game": lambda _: after.outcome.result == side,
        r"This misses a win": lambda _: better.outcome.result == side,
        r"no enemy is left": lambda _: not better.position.pieces.of(side.other),
        r"the enemy is below the minimum team": lambda _: better.outcome.by_min_pieces,
        r"That takes the team below the minimum, and loses the game": lambda _: turn[-1].reason == "loss",
        r"This misses a draw|leaves one against one": lambda _: better.outcome.result == "draw",
        r"This misses (?:a free piece|free pieces)|safely|would have saved (?:it|both|them all)": lambda _: (
            is_free
        ),
        r"This misses a capture|There was more to take": lambda _: len(taken) > len(turn[-1].captured),
        rf"(?:takes|would (?:also )?have taken) {SQUARES}": lambda found: squares(found[1]) == taken,
        r"At worst, an even trade follows": lambda _: worth(better, side, SIGHT) == count(better, side),
        r"That costs something too": lambda _: not is_free,
        r"comes out (\w+) pieces? better": lambda found: gain() == NUMBERS[found[1]],
        r"not the game": lambda _: worth(after, side, SIGHT) == -100 < worth(better, side, SIGHT),
        rf"This ends the threat to {SQUARES}": lambda found: (
            set(squares(found[1])) == threatened_at(turn[0].before, rules)
            and not capturing(after, SIGHT.reply)
        ),
        r"was better": lambda _: gain() > 0,
        r"[Nn]othing in sight does better": lambda _: is_best(),
        r"Well found!|No line of up to five moves does as well": lambda _: (
            len(turn) > SIGHT.turn and is_best()
        ),
        LINE: lambda found: tuple(found[1].split()) == judged.better and better.history[-1].ends_turn,
    }
    for pattern, holds in claims.items():
        for found in re.finditer(pattern, text):
            assert holds(found), (found[0], judged.comment, str(turn[0].before))
        text = re.sub(pattern, "", text)
    return set(re.findall(r"\w+", text))


@pytest.mark.slow
def test_every_claim_in_every_comment_comes_true_on_the_board():
    judged = [one for seed in range(24) for one in judged_turns(seed, 5)]
    judged += [one for mix in HOUSE_MIXES for one in judged_turns(1, 5, mix)]
    lost = played(constructed("a1,a2", "g8,h8", G="a1", B="a2", Y="b1", rules=vn.Rules(min_pieces=2)), "GB")
    judged.append((lost.history, lost.rules, judge(lost.history, lost.rules, SIGHT, "Rival")))
    assert "loses the game" in judged[-1][2].comment
    undrawn = played(constructed("a1", "a2,h8", cursor="BB", B="a1", Y="a2", G="b1"), "BG")
    judged.append((undrawn.history, undrawn.rules, judge(undrawn.history, undrawn.rules, SIGHT, "Rival")))
    unchecked = set().union(*(check_claims(*one) for one in judged))
    assert unchecked <= {"This", "The", "turn", "also", "and", "but"}
    assert {one[2].reason for one in judged} == {None, *SlipKind}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_a_turn_that_follows_the_hint_is_never_marked(seed):
    sight, game = sight_of(3 + seed), vn.Game.new(seed=seed, rules=VARIANTS[seed % 2 * 4])
    while len(game.history) < 40 and not game.outcome:
        found = hint(game, sight)
        assert not found.is_too_late
        game.play(found.exchange.line.moves[0])
    assert set(vn.review(game, sight=sight.turn).verdict) == {"good"}
