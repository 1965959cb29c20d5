"""What the simulations write and the analysis reads."""

SEATS = ("first", "second", "third", "fourth", "fifth")
# The results of a game of two sides, in the order in which the kernel numbers them.
RESULTS = (*SEATS[:2], "draw", "unfinished")
# How a game of Tirnoval can end.
REASONS = ("center", "blockade", "outlast", "unfinished")

# Where a game is cut off, unless the caller says otherwise.
MAX_TURNS, MAX_MOVES = 2_000, 100_000
MAX_ROUNDS = 1_000
