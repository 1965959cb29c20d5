import pytest

import venables as vn
from tests.support import VARIANTS, constructed, played, random_game
from venables.classic.players import toolbox


@pytest.fixture(autouse=True)
def _in_the_engine(monkeypatch):
    """test_toolbox.py holds the kernel to these answers."""
    monkeypatch.setattr(toolbox, "_kernel", lambda: None)


def endings(game, depth):
    """Every way to end the turn within `depth` moves, by brute force: its length and last result."""
    for move in game.legal_moves():
        result = game.play(move)
        if result.ends_turn:
            yield 1, result
        elif depth > 1:
            yield from ((length + 1, last) for length, last in endings(game, depth - 1))
        game.undo()


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_the_shortest_capture_agrees_with_brute_force(rules):
    for seed in range(8):
        game = random_game(seed, rules, moves=seed)
        line = vn.shortest_capture(game, nodes=500)
        fewest = min((length for length, last in endings(game, 5) if last.captured), default=None)
        assert fewest == (len(line) if line and len(line) <= 5 else None)
        if line:
            assert played(game, line).history[-1].captured


def test_no_capture_gives_none():
    assert vn.shortest_capture(constructed("a1", "g8,h8")) is None
    assert vn.shortest_capture(vn.scenario("win").game()) is None


def test_the_best_turns_are_ranked_distinct_and_playable():
    game = vn.Game.new(seed=1)
    turns = vn.best_turns(game, count=30, nodes=3_000)
    gains = [turn.captures - turn.sacrifices for turn in turns]
    assert gains == sorted(gains, reverse=True)
    assert (gains[0], len({turn.position.pieces for turn in turns})) == (2, 30)
    assert all(played(game.copy(), turn.moves).position == turn.position for turn in turns)
    assert game.moves == ()
