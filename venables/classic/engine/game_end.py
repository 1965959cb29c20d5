"""The part of the rule book that says when a game ends. All that goes by the numbers of pieces asks it."""

from typing import Literal

from venables.classic.engine.rules import Rules

_STANDARD = Rules()


def game_end(own: int, enemies: int, min_pieces: int) -> Literal["win", "loss", "draw"] | None:
    """How the game has ended for a side, by the numbers of pieces. None while it goes on."""
    if enemies < min_pieces:
        return "draw" if own < min_pieces else "win"
    if own < min_pieces:
        return "loss"
    return "draw" if own == enemies == 1 else None


def ends_by_stated_rule(own: int, enemies: int) -> bool:
    """Whether a game with so many pieces is over without any house rule."""
    return game_end(own, enemies, _STANDARD.min_pieces) is not None


def can_still_win(own: int, min_pieces: int) -> bool:
    """Whether the game goes on when the enemy is down to its last. A lone piece has drawn by then."""
    return game_end(own, min_pieces, min_pieces) is None
