"""The traits, and what travels to the page."""

import zlib

import ipywidgets
import pytest
import traitlets

import venables as vn
from tests.support import act, click_moves, random_game, run_ticks
from venables import tirnoval


def test_an_observer_sees_every_move_with_all_traits_up_to_date():
    widget, seen = vn.play(game=vn.scenario("win").start), []
    widget.observe(lambda change: seen.append((widget.moves, widget.outcome, change.new)), "position")
    act(widget, "trails")
    click_moves(widget, "GB")
    won = vn.scenario("win").game()
    assert seen == [(("GB",), won.outcome, won.position)]
    with pytest.raises(traitlets.TraitError, match="read-only"):
        widget.moves = ()


@pytest.mark.slow
def test_tirnovals_traits_follow_its_game():
    widget = tirnoval.play(players=("rush", "builder"), seed=4)
    assert (widget.moves, widget.outcome) == ((), None)
    run_ticks(widget)
    game = widget.game
    assert (widget.position, widget.moves, widget.outcome) == (game.position, game.history, game.outcome)
    assert widget.outcome.winner


@pytest.mark.parametrize("api", [vn, tirnoval])
@pytest.mark.slow
def test_a_replays_step_links_both_ways(api):
    game = api.recreate(api.simulate(1, seed=1))
    widget, slider = api.replay(game), ipywidgets.IntSlider(max=10)
    start = widget.position
    traitlets.link((widget, "step"), (slider, "value"))
    slider.value = 9
    assert start != widget.position == widget.game.position
    act(widget, "step", "replay left")
    assert slider.value == 8


def test_a_step_past_the_end_becomes_the_last():
    widget = vn.replay(random_game(1, moves=5))
    widget.step = 99
    assert (widget.step, len(widget.moves)) == (5, 5)


def test_a_sandbox_follows_a_game_and_tells_of_an_empty_board():
    game, sandbox = vn.play(seed=17), vn.sandbox()
    traitlets.dlink((game, "position"), (sandbox, "position"))
    click_moves(game, "BY")
    assert sandbox.game.position == game.position
    act(sandbox, "clear")
    assert sandbox.position.pieces == ((), ())


@pytest.mark.parametrize("make", [vn.play, vn.sandbox, tirnoval.play])
def test_only_the_packed_page_is_sent(make):
    widget = make(seed=1)
    state = widget.get_state()
    assert zlib.decompress(state["_page"]).decode() == widget._html
    assert not state.keys() & {"_html", "position", "moves", "outcome"}
