"""How the levels rank the ways to end a turn."""

from venables.classic.kernel.bits import count, mix, plus, shifted_right, spread, times
from venables.classic.kernel.jit import inlined
from venables.classic.kernel.layout import Record
from venables.classic.kernel.levels import GRABS
from venables.classic.kernel.rules import has_won, is_over

WIN = 10_000
PIECE = 100

# A rank is three fields of 12 bits below an unbounded one, compared from the top.
_FIELD = 12
_FIELD_MAX = (1 << _FIELD) - 1
_DEEPEST = 1_000  # any more would overflow a rank


@inlined
def material(arena: Record, own: int, foe: int) -> int:
    """What a position is worth to `own`."""
    mine, theirs = count(own), count(foe)
    if is_over(arena, own, foe):
        if has_won(arena, own, foe):
            return WIN + mine
        return -WIN - theirs if has_won(arena, foe, own) else 0
    lead = mine - theirs
    # The same lead counts for more as the pieces thin out.
    return PIECE * lead + PIECE * lead // (mine + theirs)


@inlined
def _distance(own: int, foe: int) -> int:
    """The steps from each own piece to its nearest enemy, added up."""
    total, zone = 0, foe
    while zone and own & ~zone:
        total += count(own & ~zone)
        zone = spread(zone)
    return total


@inlined
def main_rank(traits: int, value: int, captures: bool, depth: int) -> int:
    """The cheap part of a rank, with every finer field at its highest."""
    main = value
    if captures and traits & GRABS and value > -WIN:
        main += max(1, _DEEPEST - depth) * 4 * WIN
    return (main + 1 << 3 * _FIELD) - 1


@inlined
def full_rank(main: int, own: int, foe: int, captures: bool, depth: int, draw: int) -> int:
    """Among equals: a capture; else nearness to the enemy; then the shorter line; then the seed."""
    chance = mix(plus(times(own, 3) ^ foe, draw))
    # A little noise in the distance keeps two players from shuffling forever.
    farness = 0 if captures else 1 + _distance(own, foe) + (shifted_right(chance, 32) & 3)
    return main - (farness << 2 * _FIELD | min(depth, _FIELD_MAX) << _FIELD | chance & _FIELD_MAX)
