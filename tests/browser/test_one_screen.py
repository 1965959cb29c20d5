"""On a small phone, the board, the mover's controls and the present message are in view after each tap."""

import re

import pytest

from tests.browser.lab import PHONE, SMALL_SCREEN, Widget
from tests.classic.coach.test_coach import LEAVES_A_PIECE


@pytest.mark.parametrize(
    ("code", "taps"),
    [
        ("vn.tutorial(exercise=19)", ["Solution"]),
        (
            f"vn.play(game='{LEAVES_A_PIECE}', coaching=True)",
            ["Show the next move", "AB", "Show the reply", "Next move"],
        ),
        ("vn.puzzles(seed=1, difficulty='safe stop')", ["Solution"]),
        ("vn.tirnoval.play(seed=1, players=[None, None])", [re.compile("^1E ·")]),
        ("vn.tirnoval.tutorial(page=2)", [re.compile("^2M ·")]),
    ],
    ids=["tutorial", "match", "puzzles", "tirnoval match", "tirnoval tutorial"],
)
def test_in_jupyterlab(lab, code, taps):
    with lab.run(code, device=PHONE) as page:
        page.set_viewport_size(SMALL_SCREEN)
        Widget(page).tap_keeping_all_in_view(*taps)
        page.set_viewport_size(PHONE["viewport"])
