"""Who meets whom in a tournament."""

from collections.abc import Iterable, Sequence
from itertools import combinations

# The names of those who meet, in alphabetical order. So their games do not depend on who entered first.
LineUp = tuple[str, ...]


def round_robin(names: Iterable[str], seats: int) -> list[LineUp]:
    """Every line-up, beginning with all those of the first name."""
    return [tuple(sorted(line_up)) for line_up in combinations(names, seats)]


def newcomer_line_ups(newcomer: str, others: Sequence[str], seats: int) -> list[LineUp]:
    """The line-ups that a round robin of the others gains when one more enters."""
    return [tuple(sorted((*rest, newcomer))) for rest in round_robin(others, seats - 1)]
