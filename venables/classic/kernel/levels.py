"""The built-in levels. The kernel knows no names: it plays by a level's traits."""

from typing import NamedTuple

# A level without traits steps at random.
RANDOM = 0
SEARCHES = 1
# It takes the nearest capture, where others weigh the whole turn.
GRABS = 2
SHORT_SIGHTED = 4
# It also searches the replies.
LOOKS_AHEAD = 8
# It thinks with the deep search in `master`, and not with the rest of the kernel.
DEEP = 16
# It models a person: it overlooks captures, and checks the reply only now and then.
FALLIBLE = 32
# How fallible it is stands in three bytes of its traits, which begin at these bits.
SIGHT_AT, NOTICES_AT, CHECKS_AT = 8, 16, 24

# The deep search's values are real numbers times this. A win is worth 2, and a half for each of its points.
VALUE_BITS = 10
VALUE_SCALE = 1 << VALUE_BITS

# Where a game is cut off, unless the caller says otherwise.
MAX_TURNS, MAX_MOVES = 2_000, 100_000

# How many moves ahead a short-sighted level notices a capture.
SHORT_SIGHT = 3
# One turn in four it looks this far for a quiet move, or it could circle in one corner for ever.
STROLL = 8
# How many of its best endings a fallible level tries when it checks the reply.
CHECKED_ENDINGS = 6


class Recipe(NamedTuple):
    traits: int
    nodes: int


def fallible(*, sight: int, notices: int, checks: int) -> int:
    """The traits of a model of a person.

    It sees captures up to `sight` moves away, and keeps track of each move of one with a chance of `notices`
    percent. It checks the reply in `checks` percent of its turns.
    """
    return SEARCHES | FALLIBLE | sight << SIGHT_AT | notices << NOTICES_AT | checks << CHECKS_AT


def lapses_of(traits: int) -> dict[str, int]:
    """What `fallible` was given."""
    places = {"sight": SIGHT_AT, "notices": NOTICES_AT, "checks": CHECKS_AT}
    return {name: traits >> place & 255 for name, place in places.items()}


# The weakest comes first. Stored results are rebuilt by playing them again, so a released level must never
# change.
LEVELS = {
    "random": Recipe(RANDOM, nodes=0),
    "beginner": Recipe(SEARCHES | GRABS | SHORT_SIGHTED, nodes=200),
    "casual": Recipe(fallible(sight=5, notices=80, checks=50), nodes=2_000),
    "careful": Recipe(fallible(sight=6, notices=85, checks=70), nodes=2_000),
    "sharp": Recipe(fallible(sight=7, notices=90, checks=90), nodes=2_000),
    "greedy": Recipe(SEARCHES | GRABS, nodes=2_000),
    "planner": Recipe(SEARCHES, nodes=1_000),
    "expert": Recipe(SEARCHES | LOOKS_AHEAD, nodes=40_000),
    "master": Recipe(SEARCHES | DEEP, nodes=200_000),
}
