"""One test for each rule and option of docs/tirnoval-rules.md."""

from venables import tirnoval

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
    """Each token stands where no neighbor has a notch of its color, and the rival has claimed them all."""
    board = tirnoval.Board.default()

    def traps(color):
        return [
            tile
            for tile in board.tiles
            if all(
                near != "6" and color not in board.notches(near)
                for near in board.neighbors(tile, sides_only=True)
            )
        ]

    def around(tile):
        return {tile, *board.neighbors(tile, sides_only=True)}

    green, yellow = next((a, b) for a in traps("green") for b in traps("yellow") if not around(a) & around(b))
    marbles = {tile: "" for tile in board.tiles if tile != "6"}
    marbles |= dict.fromkeys(around(green) - {green}, "Y") | dict.fromkeys(around(yellow) - {yellow}, "G")
    setup = {"tokens": {"green": green, "yellow": yellow}, "rules": tirnoval.Rules(sides_only=True)}
    game = tirnoval.Game(["green", "yellow"], marbles=marbles, **setup)
    assert [str(turn).split(".")[0] for turn in game.history] == [
        f"{color} has no tile to attack, and passes" for color in ("Green", "Yellow")
    ]
    assert (game.outcome.winner, game.outcome.reason) == (None, "unfinished")
    one_way_out = marbles | {min(around(yellow) - {yellow}): ""}
    assert len(tirnoval.Game(["green", "yellow"], marbles=one_way_out, **setup).history) == 1
