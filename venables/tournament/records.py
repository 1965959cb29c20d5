"""What is noted of one game: how it went, who forfeited, and what each player used."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from venables.common.plain_data import JsonTable
from venables.common.refereeing import Made
from venables.common.runs.fixtures import LineUp

# What a player may use, unless the caller says otherwise: CPU time for a turn, and megabytes.
USUAL_SECONDS, USUAL_MEMORY = 1.0, 1_000
# So many characters of what a player prints are kept.
MAX_OUTPUT = 10_000

# A line-up, and the game's number among that line-up's games.
Fixture = tuple[LineUp, int]


class Fault(NamedTuple):
    """`reason` is one of `FORFEITS`. A turn that is `overtime` used up its time, whatever the reason.

    `cause` is more exact than the reason, and chooses the cure. `steps` are those of the unfinished answer,
    up to the call of `play` that failed, and `rng` is the state of its generator then.
    """

    reason: str
    message: str
    trace: str = ""
    overtime: bool = False
    cause: str = ""
    steps: Sequence[Made] = ()
    rng: JsonTable | None = None


@dataclass
class Usage:
    """One player's share of a game. The times are CPU seconds, and `calls` are names of the toolkit's."""

    turns: int = 0
    seconds: float = 0.0
    longest: float = 0.0
    output: str = ""
    calls: list[str] = field(default_factory=list)

    @property
    def mean(self) -> float | None:
        return self.seconds / self.turns if self.turns else None

    def add(self, other: "Usage") -> None:
        self.turns += other.turns
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)
        self.output += other.output
        self.calls = sorted({*self.calls, *other.calls})


@dataclass
class Record:
    """`tally` and `script` are as far as the game got. `culprit` is the name of whoever made the `fault`."""

    fixture: Fixture
    tally: JsonTable
    script: str
    usage: dict[str, Usage] = field(default_factory=dict)
    culprit: str | None = None
    fault: Fault | None = None

    @property
    def is_overtime(self) -> bool:
        return self.fault is not None and self.fault.overtime
