"""A learner's own marked turns, which come back as puzzles until they are solved unaided."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property

from venables.common.judgement import VERDICTS
from venables.common.lessons.outline import fingerprint
from venables.common.plain_data import JsonTable

# Only the latest so many are kept, so that a browser's storage has room for a class.
MAX_SLIPS = 200


@dataclass(frozen=True)
class OwnSlip:
    """The `position` before the turn, the `rules` that are not the usual ones, and how it was judged.

    sight, unit: how far the coach looked, such as 2 and "shift".
    shields: what each side's pieces looked like, if that was recorded.
    sittings: those in which the slip was made, tried or its answer seen. It is due only in another.
    solved: whether a first attempt of a sitting has succeeded, without the answer.
    """

    position: str
    rules: JsonTable
    sight: int
    verdict: str
    reason: str
    unit: str
    shields: tuple[str, ...]
    made: datetime = field(default_factory=lambda: datetime.now(UTC))
    sittings: frozenset[str] = frozenset()
    solved: bool = False

    @cached_property
    def key(self) -> str:
        return fingerprint(self.position, self.rules)

    def is_due_in(self, sitting: str) -> bool:
        return not self.solved and sitting not in self.sittings

    def seen_in(self, sitting: str) -> "OwnSlip":
        return replace(self, sittings=self.sittings | {sitting})

    def merged(self, other: "OwnSlip") -> "OwnSlip":
        first = min(self, other, key=lambda slip: slip.made)
        return replace(first, sittings=self.sittings | other.sittings, solved=self.solved or other.solved)


def due(slips: Mapping[str, OwnSlip], sitting: str) -> list[OwnSlip]:
    """The worst first, and among equals the latest."""
    waiting = (slip for slip in slips.values() if slip.is_due_in(sitting))
    return sorted(waiting, key=lambda slip: (VERDICTS.index(slip.verdict), slip.made), reverse=True)
