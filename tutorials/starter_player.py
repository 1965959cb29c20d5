"""A player to begin from. Save it under your own name, improve it, and try it with:

venables check your_name.py
"""

import venables as vn


def play(game, rng):
    """Return a move, or all the moves of a turn.

    `game` is your own copy, so you may play on it. Take all randomness from `rng`, a NumPy generator.
    """
    me = game.position.to_move
    turns = vn.best_turns(game, count=20, nodes=1_000)
    if not turns:  # no way to end the turn is in sight
        return rng.choice(game.legal_moves())
    return max(turns, key=lambda turn: worth(turn.position, me) + rng.random() / 10).moves


def worth(position, me):
    """How good a position is for me. So far, only the count of pieces matters."""
    return len(position.pieces.of(me)) - len(position.pieces.of(me.other))
