import pytest
from pandas.testing import assert_frame_equal

import venables as vn
from tests.support import act, make_a_choice, refusal, run_ticks, shown_text

pytestmark = pytest.mark.slow


def test_the_run_is_that_of_simulate_and_any_game_opens():
    widget = vn.explorer(count=100, seed=1)
    for action, value in (("seat 1", "level random"), ("rule pieces", "3"), ("seed", "8"), ("run", "")):
        act(widget, action, value)
    text = run_ticks(widget)
    games = vn.simulate(100, players=("greedy", "random"), seed=8, rules=vn.Rules(pieces=3))
    assert_frame_equal(widget.games, games)
    assert f"first (greedy) {(games.result == 'first').sum()} " in text
    act(widget, "number", "57")
    act(widget, "open")
    assert widget.game.start == vn.recreate(games.iloc[57]).start
    act(widget, "leave")
    act(widget, "number", "100")
    assert "from 0 to 99" in refusal(widget, "open")


def test_a_run_can_be_stopped():
    widget = vn.explorer(count=1_000_000, players=("planner", "planner"), seed=1)
    act(widget, "run")
    act(widget, "stop")
    run_ticks(widget)
    assert 0 < len(widget.games) < 1_000_000


def test_mistakes_show_in_the_widget():
    widget = vn.explorer(players=(lambda game, rng: 1 / 0, "random"))
    with pytest.raises(vn.VenablesError, match="Press Run"):
        _ = widget.games
    act(widget, "run")
    with pytest.raises(vn.PlayerError):
        run_ticks(widget)
    assert "raised ZeroDivisionError" in shown_text(widget)
    act(widget, "seed", "abc")
    assert "seed must be a whole number" in refusal(widget, "run")


def test_an_opened_game_says_which_it_is_and_a_match_played_on_from_it_is_kept():
    widget = vn.explorer(players=("random", "greedy"), count=100, seed=8)
    act(widget, "run")
    run_ticks(widget)
    row = widget.games.iloc[57]
    assert (
        "Game 57 of seed 8: Black Tree (random) goes first, and Red Stripe (greedy) second. "
        f"Red Stripe (greedy) wins {row.points} points after {row.turns} turns."
    ) in act(widget, "open", "57")
    for action in ("play_on", "seated"):
        act(widget, action)
    make_a_choice(widget)
    moves = widget.game.moves
    for action in ("leave", "leave", "return"):
        act(widget, action)
    assert widget.game.moves == moves != ()
