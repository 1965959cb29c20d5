"""What a fallible level sees, and what it misses. Each lapse follows from the turn's draw."""

from venables.classic.kernel.bits import below, mix
from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.levels import CHECKS_AT, NOTICES_AT, SIGHT_AT

_CERTAIN = 1 << 24


@inlined
def sight_of(traits: int) -> int:
    return traits >> SIGHT_AT & 255


@compiled
def notices(traits: int, own: int, depth: int, draw: int) -> bool:
    """Whether it sees the capture that leaves its team on `own`. A longer way there is no second chance."""
    if depth > sight_of(traits):
        return False
    chance = _CERTAIN
    for _ in range(depth):
        chance = chance * (traits >> NOTICES_AT & 255) // 100
    return below(mix(own ^ draw), _CERTAIN) < chance


@inlined
def checks_reply(traits: int, draw: int) -> bool:
    return below(draw, 100) < traits >> CHECKS_AT & 255
