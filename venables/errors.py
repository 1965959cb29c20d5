"""The errors that bad input raises."""

from typing import Any


class VenablesError(ValueError):
    """Bad input. The message says what was wrong and what would be right.

    Example:
        >>> vn.Rules(pieces=1)
        Traceback (most recent call last):
        venables.errors.VenablesError: pieces must be a whole number from 2 to 16, not 1.
    """


class NotationError(VenablesError):
    """Text that cannot be read as a move, a square or a position.

    Example:
        >>> vn.Move.parse("pink")
        Traceback (most recent call last):
        venables.errors.NotationError: 'pink' is not a move. ...
    """


class IllegalMoveError(VenablesError):
    """A readable move that the rules do not allow now.

    Example:
        >>> vn.Game.new(seed=17).play("RR")
        Traceback (most recent call last):
        venables.errors.IllegalMoveError: RR is not one step from ...
    """


class PlayerError(VenablesError):
    """A user's own player raised, returned an illegal move or never ended its turn.

    Its `player` is that player's name, and its `game` is the game up to the fault, ready for a replay.

    Example:
        >>> def lost(game, rng):
        ...     return "nowhere"
        >>> tirnoval.simulate(1, players=(lost, "rush"), progress=False)
        Traceback (most recent call last):
        venables.errors.PlayerError: ...'lost' returned 'nowhere'...
    """

    player: str | None = None
    game: Any = None
