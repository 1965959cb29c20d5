"""Counts over every sequence of N moves, from an independent implementation of the rules."""

import pytest

import venables as vn
from tests.support import OPENING

# position, rules, then for N = 4 and N = 8: sequences, pieces moved, captured, sacrificed, turns ended
REFERENCE = {
    "opening": (OPENING, {}, (124, 98, 14, 2, 54), (18100, 11291, 1149, 1033, 4877)),
    "few pieces": (
        "BGYRGBBG/AAYBARYA/GRRBARYB/BBGYYGAB/YYAABBRR/ARBGRAGY/GRBYRABB/BYGABYRG d5,a6,f8 f5,e8 BR RY 1",
        {},
        (82, 35, 4, 0, 20),
        (10479, 2620, 200, 4, 1508),
    ),
    "wins and draws": (
        "AYRABRRY/AYGABYAA/GBBRRYBR/RAYYAAGY/YAGGBRRB/YBRRBGYB/RGYYAAYG/RAAGGBRR e5,f6 f7 YG AY 1",
        {},
        (130, 30, 4, 2, 30),
        (14632, 2627, 463, 162, 2588),
    ),
    "wrapping ICC": (
        "AYRAAGYB/BGRBBRAA/RAAGYYBR/RYBRAGGR/BGGYBRYY/BRRYGRBB/GYBAGYAG/RYBRRBAY "
        "d1,h1,a2,d2,e3,f3,g4,b8 c1,e2,g3,a4,c4,f4,d5,c6 YR BA 1",
        {"icc_wraps": True},
        (256, 202, 37, 14, 84),
        (65536, 39857, 6658, 2426, 17783),
    ),
    "free board": (
        "BGYARBGA/BGABGBRY/AGAABGAB/YRYAGBGG/AAYGARRB/ABAYGRBB/GRYRBGBA/GARBGBRA "
        "e1,b2,h2,b3,c3,h4,g6,g7 g4,b5,g5,b6,h6,f7,a8,f8 AB RR 1",
        {},
        (73, 57, 8, 16, 25),
        (7789, 3800, 501, 530, 2018),
    ),
    "diagonals": (
        "RYARAAYB/RAGBRBBR/ABBBRYGR/YBYBGRYA/BYYABYGR/BABYAYAA/ARRBYRYR/RGYYYRGY "
        "e1,c2,d2,h3,c4,h5,d7,g8 c1,g1,f2,a4,d5,c6,h6,b8 GG BA 1",
        {"diagonals": True},
        (154, 111, 7, 10, 54),
        (20129, 13346, 1316, 818, 5475),
    ),
}
# The same for N = 8 from the opening, under house rules.
HOUSE_REFERENCE = [
    ({"turn_limit": 3}, (18608, 11964, 1475, 1129, 7562)),
    ({"quiet_opening": True}, (18059, 11407, 1193, 998, 4940)),
    ({"min_pieces": 7}, (13639, 8834, 945, 825, 3913)),
    ({"same_square": False}, (18083, 11763, 1146, 1020, 4830)),
    ({"same_color": False}, (18156, 11900, 1163, 1062, 4715)),
    ({"sacrifices": False}, (18305, 11034, 1320, 0, 4821)),
    (
        {
            "turn_limit": 5,
            "quiet_opening": True,
            "min_pieces": 6,
            "same_square": False,
            "same_color": False,
            "diagonals": True,
        },
        (17057, 13906, 1277, 1435, 6268),
    ),
]


def last_moves(game, depth):
    for move in game.legal_moves():
        result = game.play(move)
        if depth == 1:
            yield 1, len(result.steps), len(result.captured), len(result.sacrificed), result.ends_turn
        else:
            yield from last_moves(game, depth - 1)
        game.undo()


@pytest.mark.parametrize("depth", [4, pytest.param(8, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", REFERENCE)
def test_reference_counts(name, depth):
    line, options, at_4, at_8 = REFERENCE[name]
    game = vn.Game(vn.Position.parse(line), rules=vn.Rules(**options))
    totals = tuple(map(sum, zip(*last_moves(game, depth), strict=True)))
    assert totals == (at_4 if depth == 4 else at_8)


@pytest.mark.slow
@pytest.mark.parametrize(("options", "counts"), HOUSE_REFERENCE, ids=str)
def test_reference_counts_under_house_rules(options, counts):
    game = vn.Game(f"{OPENING} 0q", rules=vn.Rules(**options))
    assert tuple(map(sum, zip(*last_moves(game, 8), strict=True))) == counts
