import venables as vn
from tests.support import constructed, played
from venables.classic.engine import coaching


def test_a_hint_knows_when_no_capture_exists():
    game = constructed("a1", "g8,h8")
    assert coaching.hint(game.position, game.rules) == ((), True)


def test_threats_count_the_opponents_moves_from_its_own_cursor():
    game = constructed("a1,e5,h1", "a2,e6", G="a2", B="a1", Y="e6 e5")
    assert coaching.threats(game.position, game.rules) == {"a1": 3}
    wrapping = vn.Rules(icc_wraps=True)
    assert coaching.threats(game.position, wrapping) == {"a1": 3, "e5": 4}


def test_a_review_finds_the_double_capture_and_passes_the_best_turn():
    start = vn.tutorial(exercise=12).game
    single = played(start.copy(), coaching.hint(start.position, start.rules).route)
    better = coaching.missed_capture(single.history, start.rules)
    assert better.captures >= 2
    assert coaching.missed_capture(played(start.copy(), better.moves).history, start.rules) is None
    assert coaching.missed_capture(played(start, "YB").history, start.rules) is None
