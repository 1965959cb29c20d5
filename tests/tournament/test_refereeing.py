"""Each game's own part in a tournament, played within this process."""

import copy
import textwrap

import pytest

import venables as vn
from tests.support import wanderer
from tests.tournament.bots import DITHERER
from venables.analysis.games import GAMES
from venables.classic.tournament import refereeing
from venables.tournament.event import Settings


def new_game(name):
    settings = Settings(name, GAMES[name].series.schema.rules(), 2, 1, 1.0, 1_000)
    return settings.new_game(settings.series(["random", "random"]), 0)


def any_option(game, rng):
    return wanderer(game, rng) if isinstance(game, vn.Game) else game.decision.options[0]


def answer_of(refereed, function=any_option):
    twin, length = copy.deepcopy(refereed), refereed.length()
    twin.play(twin.own_player(function, "mine"))
    return twin.steps_since(length)


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_follows_the_referees_game(name):
    refereed, follower, known = new_game(name), new_game(name), 0
    for _ in range(3):
        for _ in range(3):
            refereed.next_seat()
            refereed.accept(answer_of(refereed))
        follower.follow(refereed.steps_since(known))
        known = refereed.length()
        assert follower.game.history == refereed.game.history != ()


@pytest.mark.parametrize("name", GAMES)
def test_only_one_whole_answer_is_accepted(name):
    refereed = new_game(name)
    first = answer_of(refereed)
    refereed.accept(first)
    refereed.next_seat()
    for steps in (first[:-1], first + answer_of(refereed)):
        with pytest.raises(vn.VenablesError, match="It is not one"):
            new_game(name).accept(steps)


def test_a_game_without_captures_is_cut_off(monkeypatch):
    monkeypatch.setattr(refereeing, "QUIET_TURNS", 6)

    def shy(game, rng):
        calm = [move for move in game.legal_moves() if not game.preview(move).captured]
        return rng.choice(calm or game.legal_moves())

    refereed, quiet_turns = new_game("venables"), 0
    while refereed.next_seat() is not None:
        refereed.accept(answer_of(refereed, shy))
        quiet_turns = 0 if refereed.game.history[-1].captured else quiet_turns + 1
    assert (refereed.game.outcome, quiet_turns) == (None, 6)


def test_the_cure_for_an_endless_turn_works():
    cure = GAMES["venables"].cures["endless"].code
    exec(DITHERER.replace("    CURE", textwrap.indent(cure, "    ")), names := {})
    assert 20 < len(answer_of(new_game("venables"), names["play"])) < 60
