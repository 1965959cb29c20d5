"""Every budget has a limit, and a search keeps to its budget."""

import pytest

import venables as vn
from venables.classic.engine.board import SQUARES, Board, coordinates
from venables.classic.kernel.master import endgame, solving

OPENING = vn.Game.new(seed=1)


@pytest.mark.parametrize(
    ("search", "limit"),
    [
        (vn.best_turns, 5_000_000),
        (vn.shortest_capture, 5_000_000),
        (vn.evaluate, 5_000_000),
        (vn.review, 5_000_000),
        (vn.solve, 100_000_000),
        (lambda game, nodes: vn.player("expert", nodes=nodes), 5_000_000),
    ],
)
def test_a_budget_past_its_limit_is_refused(search, limit):
    with pytest.raises(vn.VenablesError, match=f"nodes must be a whole number from 1 to {limit:,}"):
        search(OPENING, nodes=limit + 1)


@pytest.mark.slow
def test_any_count_of_best_turns_gives_each_ending_once():
    turns = vn.best_turns(OPENING, count=10**12, nodes=70_000)
    assert len({turn.position.pieces for turn in turns}) == len(turns) > 1_000


def lattice():
    """Every square has the same colors around it, so two pieces can walk together almost for ever."""
    places = {square: coordinates(square) for square in SQUARES}
    return Board.from_colors({square: "RGBYA"[(x + 2 * y) % 5] for square, (x, y) in places.items()})


@pytest.mark.slow
@pytest.mark.parametrize(("board", "diagonals"), [(OPENING.position.board, True), (lattice(), False)])
def test_a_table_of_two_against_one_that_is_too_large_is_given_up_early(board, diagonals, monkeypatch):
    table = endgame.new_endgame()
    monkeypatch.setattr(endgame, "new_endgame", lambda: table)
    game = vn.Game(f"{board} a1,d4 h8 RR GG 1", rules=vn.Rules(diagonals=diagonals))
    assert solving.solved_board(game) is None
    pairs = {squares for squares in table.stances["squares"].tolist() if squares}
    teams = [[square for place, square in enumerate(SQUARES) if pair >> place & 1] for pair in pairs]
    assert sum(board[one] == board[other] for one, other in teams) <= 5  # of about 400
    assert vn.evaluate(game, nodes=1_000).moves
