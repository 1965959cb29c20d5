"""What the simulations write and the analysis reads."""

from collections.abc import Container

SEATS = ("first", "second", "third", "fourth", "fifth")
# The results of a game of two sides, in the order in which the kernel numbers them.
RESULTS = (*SEATS[:2], "draw", "unfinished")
# How a game of Tirnoval can end.
REASONS = ("center", "blockade", "outlast", "unfinished")

# Where a game is cut off, unless the caller says otherwise.
MAX_TURNS, MAX_MOVES = 2_000, 100_000
MAX_ROUNDS = 1_000


def possible_results(columns: Container[str]) -> list[str]:
    """For a table with these columns. Tirnoval, which counts rounds, has up to five seats and no draws."""
    if "rounds" not in columns:
        return list(RESULTS)
    return [*(seat for seat in SEATS if f"{seat}_player" in columns), "unfinished"]
