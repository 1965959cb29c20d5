"""One test for each rule and option of docs/tirnoval-rules.md."""

import itertools
import random
from contextlib import suppress
from fractions import Fraction

import pytest

import venables as vn
from venables import tirnoval
from venables.common.options import options_of
from venables.errors import VenablesError
from venables.tirnoval.engine.board import LETTERS

# Emptied, so that there are green and red marbles to place elsewhere.
SPARE = dict.fromkeys(["2C", "3D", "4C", "2G", "4E", "3G"], "")
WALL = dict.fromkeys(["2Q", "2R", "2S", "2T", "2A", "1A", "1D"], "R")


def table(tokens, marbles, players=("green", "red"), **rules):
    return tirnoval.Game(
        players, rules=tirnoval.Rules(**rules), tokens=tokens, marbles=SPARE | marbles, seed=1
    )


def duel(duels, army="G", **rules):
    return table(
        {"green": "3I", "red": "4F"}, {"3I": army, "4F": "RR"}, ("green", "red", "blue"), duels=duels, **rules
    )


def test_play_goes_clockwise_from_the_first_color_listed():
    game = tirnoval.Game(["Blue", "r", "green"], seed=1)
    assert [game.play(game.targets()[0]).color for _ in range(4)] == ["blue", "green", "red", "blue"]


def test_own_marbles_join_the_army_before_the_roll():
    game = table({"green": "2N"}, {"2N": "G"})
    assert game.decide("2M") == "Green attacks 2M and recruits 2 marbles."
    assert (game.position.marbles["2N"], game.decision.kind) == ("GGG", "roll")


def test_the_attacker_chooses_how_much_of_the_roll_to_use_and_on_which_colors():
    game = tirnoval.Game(2, dice="hand")
    game.decide("1D")
    game.decide(2)
    assert sorted(game.decision.options) == ["", "A", "AR", "AY", "R", "RY", "Y"]
    game.play(remove="y", token=None)
    assert (sorted(game.position.marbles["1D"]), game.position.homes["yellow"]) == (["A", "R"], 1)


def test_the_army_must_trade_for_the_rest():
    game = table({"green": "2N"}, {"2N": "GGGG"})
    homes = game.position.homes
    assert game.play("2O", roll=1).captured
    assert (game.position.armies["green"], game.position.homes["green"] - homes["green"]) == (1, 3)


def test_a_short_army_chooses_what_it_trades_for():
    game = table({"green": "2O"}, {"2O": "G"})
    game.play("2P", roll=1, remove="R", trade="Y", token="blue")
    assert game.position.marbles["2P"] == "R"


def test_marbles_traded_from_home_cannot_be_carried():
    game = table({}, {})
    stock = game.position.homes["green"]
    game.play("1D", roll=1)
    assert (game.position.armies["green"], game.position.homes["green"]) == (stock - 2, 2)


def test_a_failed_attack_sends_the_token_home_and_its_last_blow_never_captures():
    game = tirnoval.Game(2)
    assert not game.play("1D", roll=2).captured
    assert (game.position.marbles["1D"], game.position.tokens["green"], game.position.claims) == (
        "",
        "home",
        {},
    )


def test_an_empty_tile_needs_no_roll():
    assert "roll" not in table({}, {"1D": ""}).play("1D").choices


def test_marbles_left_behind_claim_a_tile_until_it_is_empty():
    game = table({"green": "2M"}, {"2M": "GG"}, ["green"])
    game.play("2L", roll=6, carry=3)
    assert game.position.claims == {"2M": "green"}
    game.play("2M")
    assert (game.position.claims, game.position.armies["green"]) == ({}, 4)


def test_a_claim_can_be_attacked_only_with_a_notch_of_ones_color():
    targets = table({"green": "1D"}, {"2N": "R", "2O": "R"}).targets()
    assert ("2N" in targets, "2O" in targets) == (True, False)


def test_a_token_blocks_its_tile_and_with_no_tile_the_turn_passes():
    game = table({"red": "1E"}, {"1D": "R"})
    assert (str(game.history[0]), game.position.to_move) == (
        "Green has no tile to attack, and passes.",
        "red",
    )


def test_a_full_round_of_passes_ends_the_game_unfinished():
    """Green and Red stand side by side at their gates, each inside a wall of the other's claims."""
    marbles = {tile: "" for tile in tirnoval.Board.default().tiles if tile != "6"}
    marbles |= dict.fromkeys(["1D", "2Q", "2R", "2S", "2T"], "R") | dict.fromkeys(
        ["1B", "2A", "2B", "2C", "2D"], "G"
    )
    setup = {"tokens": {"green": "1E", "red": "1A"}, "rules": tirnoval.Rules(sides_only=True)}
    game = tirnoval.Game(2, marbles=marbles, **setup)
    assert [str(turn).split(".")[0] for turn in game.history] == [
        f"{color} has no tile to attack, and passes" for color in ("Green", "Red")
    ]
    assert (game.outcome.winner, game.outcome.reason) == (None, "unfinished")
    with_a_gap = tirnoval.Game(2, marbles=marbles | {"2D": ""}, **setup)
    assert (len(with_a_gap.history), with_a_gap.targets()) == (1, ("2D",))


def test_capturing_the_center_wins_and_neutrals_leave_play():
    game = table({"green": "5C"}, {"5C": "G" * 9})
    game.play("center", roll=6)
    assert (game.outcome.winner, game.outcome.reason, game.decision) == ("green", "center", None)
    assert "N" not in "".join(game.position.marbles.values())


@pytest.mark.parametrize(("green", "reason"), [({}, "blockade"), ({"green": "3C"}, None)])
def test_a_blockade_must_cut_off_both_token_and_start_area(green, reason):
    game = table({"red": "2P", **green}, WALL | {"2P": "RR"}, ("red", "green"))
    game.play("2O", roll=6, carry=1)
    assert (game.outcome and game.outcome.reason) == reason


@pytest.mark.parametrize(
    ("weights", "score"), [({}, 4 + 15 - 5), ({"owned_weight": 2, "turn_cost": 3}, 8 + 15 - 3)]
)
def test_the_solitaire_score(weights, score):
    game = table({"green": "5C"}, {"5C": "G" * 12, "1D": "G"}, ["green"], **weights)
    game.play("6", roll=6)
    assert game.outcome.score == score


def test_option_sides_only():
    assert set(table({"green": "2M"}, {}).targets()) - set(
        table({"green": "2M"}, {}, sides_only=True).targets()
    ) == {"1C", "3I"}


@pytest.mark.parametrize(
    ("token", "claims", "sides_only", "sources"),
    [
        ("2M", ["2N", "1D"], False, (None, "home", "1D", "2N")),
        ("1D", [], False, (None, "home")),
        ("3J", ["1D"], False, None),
        ("2L", ["1D"], False, (None, "home", "1D")),
        ("2L", ["1D"], True, None),
    ],
)
def test_option_supply_needs_an_unbroken_chain(token, claims, sides_only, sources):
    decision = table(
        {"green": token}, dict.fromkeys(claims, "G"), supply=True, sides_only=sides_only
    ).decision
    assert (decision.options if decision.kind == "supply" else None) == sources


def test_option_supply_from_the_chain_can_end_a_claim():
    game = table({"green": "2M"}, {"1D": "G"}, supply=True)
    game.decide("1d")
    assert (game.position.armies["green"], game.position.claims) == (1, {})


@pytest.mark.parametrize(
    ("duels", "beaten_defender", "beaten_attacker"),
    [("eliminate", "out", "out"), ("send_home", "home", "home"), ("defender_out", "out", "home")],
)
def test_option_duels(duels, beaten_defender, beaten_attacker):
    won, lost = duel(duels), duel(duels)
    assert won.odds("4F") == Fraction(5, 6)
    won.play("4F", roll=2)
    lost.play("4F", roll=1)
    assert (won.position.tokens["red"], won.position.tokens["green"]) == (beaten_defender, "4F")
    assert (lost.position.tokens["red"], lost.position.tokens["green"]) == ("4F", beaten_attacker)


def test_option_duels_spare_ring_1_and_keep_the_notch_rule():
    assert "1D" not in table({"red": "1D"}, {}, duels=True).targets()
    assert "2O" not in table({"green": "2N", "red": "2O"}, {"2O": "R"}, duels=True).targets()
    assert "2O" in table({"green": "2N", "red": "2O"}, {}, duels=True).targets()


def test_option_duels_the_last_one_standing_wins_and_the_losers_marbles_claim_nothing():
    game = table({"green": "3I", "red": "4F"}, {"2O": "R"}, duels=True)
    game.play("4F", roll=1)
    assert (game.outcome.reason, game.position.marbles["2O"], game.position.claims) == ("outlast", "R", {})


def test_option_defense_brings_the_token_and_costs_no_turn():
    game = table({"green": "3I", "red": "4A"}, {"4F": "R", "4A": "RRR"}, duels="send_home", defense=True)
    game.decide("4F")
    assert (game.decision.color, game.decision.options) == ("red", (None, 0, 1, 2, 3))
    game.play(defense=2, roll=1, token=None)
    position = game.position
    assert (position.tokens["red"], position.armies["red"], position.claims, position.to_move) == (
        "4F",
        2,
        {"4A": "red"},
        "red",
    )


def test_option_defense_does_not_reach_ring_1():
    assert "defense" not in table({}, {"1E": "R"}, duels=True, defense=True).play("1E").choices


def test_option_diceless():
    game = tirnoval.Game(1, rules=tirnoval.Rules(diceless=True))
    assert (set(game.position.homes.values()), game.position.marbles["1D"]) == ({3}, "")
    game.play("1D")
    assert (game.odds("2N"), game.odds("2O")) == (1, 0)
    assert "roll" not in table({"green": "2N"}, {"2N": "GGGG"}, diceless=True).play("2O").choices
    assert table({"green": "2N"}, {"2N": "GGGG"}, diceless=True).play("2O").captured


def combinations():
    """Every sound mix of the options that are no numbers."""
    options = {
        name: it for name, it in options_of(tirnoval.Rules).items() if not isinstance(it.values, range)
    }
    for values in itertools.product(*(it.values or (False, True) for it in options.values())):
        with suppress(VenablesError):
            yield tirnoval.Rules(**dict(zip(options, values, strict=True)))


COMBINATIONS = list(combinations())


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(COMBINATIONS)))
def test_random_games_keep_53_marbles_of_each_color_and_always_offer_a_decision(number, tmp_path):
    game, rng = tirnoval.Game(1 + number % 5, rules=COMBINATIONS[number], seed=number), random.Random(number)
    for _ in range(200):
        if game.outcome:
            break
        decision = game.decision
        assert decision.options
        assert decision.kind in ("target", "roll") or decision.default in decision.options
        game.decide(rng.choice(decision.options))
        position = game.position
        on_board = "".join(position.marbles.values())
        assert {on_board.count(letter) + position.homes[color] for color, letter in LETTERS.items()} == {53}
        assert min(*position.homes.values(), *position.armies.values()) >= 0
        assert all(set(position.marbles[tile]) == {LETTERS[color]} for tile, color in position.claims.items())
    game.save(tmp_path / "game.json")
    loaded = tirnoval.load(tmp_path / "game.json")
    assert (loaded.position, loaded.history, loaded.decision) == (game.position, game.history, game.decision)


def test_the_odds_are_the_share_of_rolls_that_capture():
    game = table({"green": "4F"}, {"4F": "G"})
    for tile in game.targets():
        assert game.odds(tile) == Fraction(
            sum(game.copy().play(tile, roll=roll).captured for roll in range(1, 7)), 6
        )


def test_undo_restores_the_turn_and_its_roll():
    game = tirnoval.Game(2, seed=5)
    start, first = game.position, game.play("1E")
    assert (game.undo(), game.position) == (first, start)
    assert game.play("1E") == first


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        ({"target": "9Z"}, "is not a tile"),
        ({"target": "6"}, "The options are '1D' or '1E'"),
        ({"target": "1D", "roll": 7}, "cannot choose 7 as the roll"),
        ({"target": "1D", "roll": 6, "carry": 1}, "cannot choose 1 as the carry"),
        ({"target": "1D", "rol": 6}, "Did you mean 'roll'"),
        ({"target": "1D"}, "rolled by hand"),
        ({}, "no default"),
    ],
)
def test_a_bad_turn_changes_nothing(turn, message):
    game = tirnoval.Game(2, dice="hand")
    with pytest.raises(vn.VenablesError, match=message):
        game.play(**turn)
    assert (game.position, game.history) == (tirnoval.Game(2).position, ())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tirnoval.Game(6), "from 1 to 5, not 6"),
        (lambda: tirnoval.Game([]), "from 1 to 5, not 0"),
        (lambda: tirnoval.Game(["red", "RED"]), "red is given twice"),
        (lambda: tirnoval.Game(["pink"]), "Unknown color"),
        (lambda: tirnoval.Rules(defense=True), "needs duels"),
        (lambda: tirnoval.Rules(center=9), "from 10 to 20"),
        (lambda: tirnoval.Game(rules=vn.Rules()), "the other game"),
        (lambda: tirnoval.Game(marbles={"1D": "G"}), "too many green"),
    ],
)
def test_a_bad_set_up(make, message):
    with pytest.raises(vn.VenablesError, match=message):
        make()
