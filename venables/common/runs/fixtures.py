"""Who meets whom in a tournament."""

from collections.abc import Iterable
from itertools import combinations

# The names of those who meet, as they sit in their first game.
LineUp = tuple[str, ...]


def round_robin(names: Iterable[str], seats: int) -> list[LineUp]:
    """Every line-up, beginning with all those of the first name. Each is in alphabetical order."""
    return [tuple(sorted(line_up)) for line_up in combinations(names, seats)]
