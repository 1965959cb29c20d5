"""Seeds, and the random streams derived from them.

The generator is SplitMix64. It is written out here because a seed must give the same opening on every
platform, in every release and in compiled code, which no library generator promises.
"""

import secrets

from venables.common import checks

GOLDEN = 0x9E3779B97F4A7C15
MULTIPLIERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_MASK = 2**64 - 1

# What a stream is for. Separate streams keep an opening independent of its players.
OPENING, PLAY, PUZZLES, DICE = range(4)


def resolve(seed: object) -> int:
    """The given seed, or a fresh one that is short enough to survive a spreadsheet."""
    return secrets.randbits(32) if seed is None else checks.integer("seed", seed, 0, 2**63 - 1)


def _mix(value: int) -> int:
    value = (value ^ value >> 30) * MULTIPLIERS[0] & _MASK
    value = (value ^ value >> 27) * MULTIPLIERS[1] & _MASK
    return value ^ value >> 31


class Stream:
    """The random numbers for one purpose in one game of a seed."""

    def __init__(self, seed: int, index: int, purpose: int) -> None:
        self.state = 0
        for part in (seed, index, purpose):
            self.state = _mix(self.state + GOLDEN + part & _MASK)

    def next(self) -> int:
        self.state = self.state + GOLDEN & _MASK
        return _mix(self.state)

    def at(self, skipped: int) -> int:
        """What `next` would give after that many other calls."""
        return _mix(self.state + (skipped + 1) * GOLDEN & _MASK)

    def below(self, limit: int) -> int:
        return below(self.next(), limit)


def below(draw: int, limit: int) -> int:
    return (draw >> 32) * limit >> 32
