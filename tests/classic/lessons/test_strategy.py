"""What the strategy lesson says of its positions is so."""

import pandas as pd
import pytest

import venables as vn
from tests.support import ROOT, played
from venables.classic.lessons.lesson import load_lesson

DOUBLE, COLORS, POISONED, PATIENT, _ = load_lesson(ROOT / "data/strategy.toml").pages


def test_the_double_captures():
    assert (len(DOUBLE.game.history[-1].captured), len(vn.shortest_capture(DOUBLE.game.start))) == (2, 3)
    position = COLORS.game.position
    assert {position.board[square] for square in position.pieces.second} == {"R"}
    turns = pd.read_csv(ROOT / "data/master-turns.csv.gz").query("deal == 'any' and turn == 1")
    assert (turns.result[turns.most_captures >= 2] == "first").mean() > 0.9


@pytest.mark.slow
def test_the_poisoned_piece_loses_and_the_quiet_turn_is_the_best():
    assert POISONED.game.history[-1].captured
    assert len(played(POISONED.game.copy(), "YG BG BB GB").position.pieces.first) == 1
    best = vn.evaluate(PATIENT.game.start)
    assert (best.moves, best.first > 0.9) == (PATIENT.game.moves, True)
    assert not PATIENT.game.history[-1].captured
