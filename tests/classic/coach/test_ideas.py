"""Each idea is found where it is, and not in a turn that just lacks it."""

from tests.support import constructed, played
from venables.classic.coach import ideas
from venables.classic.coach.exchanges import line_of, weigh
from venables.classic.coach.sight import in_shifts

SIGHT = in_shifts(2)


def test_a_free_walk_needs_a_walk_and_a_capture():
    def turn(cursor, moves):
        return played(constructed("a1,h1", "a2,h8", cursor=cursor, B="a1", Y="a2", G="b1"), moves).history

    assert ideas.free_walk(turn("GY", "GB BB BY"))
    assert not ideas.free_walk(turn("BB", "BY"))
    assert not ideas.free_walk(turn("GB", "BB BG"))


def test_two_move_together_and_so_open_a_cell_that_would_have_ended_the_turn():
    game = constructed("a1,e1", "a3,h8", cursor="GG", G="a1 e1", B="a2 e2", Y="b1", R="a3")
    turn = played(game, "GB GY BY BB BG BR").history
    assert ideas.moving_together(turn).move == "GB"
    assert ideas.opened_cell(turn, game.rules) == "GY"
    assert ideas.opened_cell(turn[:1] + turn[2:], game.rules) is None
    assert ideas.moving_together(turn[1:]) is None


def test_a_double_capture():
    game = constructed("a1,e1", "a2,e2,h8", cursor="GG", G="a1 e1", B="a2 e2")
    assert ideas.double_capture(played(game.copy(), "GB").history)
    assert not ideas.double_capture(played(game, "GR").history)


def test_the_attacker_is_the_piece_that_would_have_captured():
    def attacker(red):
        game = constructed("a1,a8", "a2,e5,h5", cursor="GG", G="a1 e6 h5", B="a2", R=red)
        return ideas.attacker_taken(played(game, "GB").history, game.rules, SIGHT.reply.nearer())

    assert attacker("") == "a2"
    assert attacker("e5 h6") is None  # their cursor is shut in


def test_an_even_trade_gains_as_much_as_the_reply_takes():
    def is_trade(enemies):
        game = constructed("a1,h1", enemies, cursor="GG", G="a1", B="a2", Y="a3")
        turn = played(game, "GB").history
        return ideas.even_trade(turn, weigh(turn[0].before, line_of(turn), game.rules, SIGHT))

    assert is_trade("a2,a3,h8")
    assert not is_trade("a2,h7,h8")


def test_a_parked_cursor_can_walk_to_a_capture_next_turn():
    def parked(enemies):
        game = played(constructed("a1,h1", enemies, cursor="GG", G="a1", B="a2", Y="a3"), "GB")
        return ideas.parked_for(game.history, game.rules)

    assert parked("a3,h8").effect.captured == ("a3",)
    assert parked("a4,h8") is None


def test_a_cursor_in_a_corner_is_shut_in_by_two_cells_that_end_the_turn():
    def is_shut_in(red):
        game = constructed("a1,e1", "g8,h8", cursor="RR", R=red, G="a2 e1")
        return ideas.shut_in(game.position, game.rules)

    assert is_shut_in("a1 e2")
    assert not is_shut_in("a1")


def test_a_piece_may_stand_beside_an_enemy_whose_cursor_cannot_walk_there():
    def beyond(red):
        game = constructed("a1,a8", "a3,e5,h5", cursor="YY", Y="a1", B="a2", R=red, G="e6 h5")
        return ideas.out_of_the_walk(played(game, "YB").history, game.rules)

    assert beyond("e5 h6") == ("a2", "AB")
    assert beyond("") is None
