"""The errors that bad input raises."""


class VenablesError(ValueError):
    """Bad input. The message says what was wrong and what would be right."""


class NotationError(VenablesError):
    """Text that cannot be read as a move, a square or a position."""


class IllegalMoveError(VenablesError):
    """A readable move that the rules do not allow now."""


class PlayerError(VenablesError):
    """A user's own player raised, returned an illegal move or never ended its turn."""
