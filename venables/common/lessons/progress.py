"""A learner, and what they have done. Two copies of one learner's progress merge without counting twice."""

import secrets
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

ID_BYTES = 8
LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Key(NamedTuple):
    lesson: str
    item: str
    title: str


@dataclass(frozen=True)
class Step:
    """A line of a lesson's outline. An exercise can be failed, and any other step is only read."""

    item: str
    title: str
    topic: str
    exercise: bool


# A lesson's steps in reading order. An endless lesson, such as the puzzles, has none.
Outline = tuple[Step, ...]


@dataclass(frozen=True)
class Entry:
    """One page, exercise or puzzle.

    `sittings` counts the attempts of each sitting apart, so that merging adds each only once.
    `own_moves` is the shortest solution from before the answer was shown, and `helped_moves` the shortest
    from after. They and `par` are 0 if there is none.
    """

    done: bool = False
    sittings: Mapping[str, int] = field(default_factory=dict)
    answer_shown: bool = False
    own_moves: int = 0
    helped_moves: int = 0
    par: int = 0

    @property
    def attempts(self) -> int:
        return sum(self.sittings.values())

    @property
    def moves(self) -> int:
        return _fewest(self.own_moves, self.helped_moves)

    @property
    def hinted(self) -> bool:
        """Whether the answer was shown before the best solution so far."""
        return self.answer_shown and (not self.own_moves or self.moves < self.own_moves)

    @property
    def at_par(self) -> bool:
        """Whether a shortest solution was found without help."""
        return self.done and 0 < self.own_moves <= self.par

    def attempted(self, sitting: str, *, solved: bool, moves: int = 0, par: int = 0) -> "Entry":
        news = Entry(done=solved, sittings={sitting: self.sittings.get(sitting, 0) + 1}, par=par)
        if solved:
            news = replace(news, helped_moves=moves) if self.answer_shown else replace(news, own_moves=moves)
        return self.merged(news)

    def merged(self, other: "Entry") -> "Entry":
        sittings = dict(self.sittings)
        for sitting, attempts in other.sittings.items():
            sittings[sitting] = max(attempts, sittings.get(sitting, 0))
        return Entry(
            done=self.done or other.done,
            sittings=sittings,
            answer_shown=self.answer_shown or other.answer_shown,
            own_moves=_fewest(self.own_moves, other.own_moves),
            helped_moves=_fewest(self.helped_moves, other.helped_moves),
            par=other.par or self.par,
        )


@dataclass
class Progress:
    """One learner's. The `id` lasts, while `names` grows with each correction and ends with the right one.

    `active` is the minute of the last click, and `bookmarks` say where the learner stopped in each lesson.
    """

    id: str = field(default_factory=lambda: secrets.token_hex(ID_BYTES))
    names: tuple[str, ...] = ()
    active: datetime | None = None
    outlines: dict[str, Outline] = field(default_factory=dict)
    bookmarks: dict[str, str] = field(default_factory=dict)
    entries: dict[Key, Entry] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.names[-1] if self.names else ""

    def get(self, key: Key) -> Entry:
        return self.entries.get(key) or Entry()

    def at(self, lesson: str, step: Step) -> Entry:
        return self.get(Key(lesson, step.item, step.title))

    def add(self, key: Key, entry: Entry) -> None:
        known = self.entries.get(key)
        self.entries[key] = known.merged(entry) if known else entry

    def take_in(self, newer: "Progress") -> None:
        """Add a later copy of this learner's progress."""
        self.names = max(newer.names, self.names, key=len)
        self.active = max(filter(None, (self.active, newer.active)), default=None)
        self.outlines |= newer.outlines
        self.bookmarks |= newer.bookmarks
        for key, entry in newer.entries.items():
            self.add(key, entry)

    def is_same_learner(self, other: "Progress") -> bool:
        """Copies of one file that were given different names have gone to different people."""
        return self.id == other.id and all(map(same_name, self.names, other.names))


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKD", " ".join(name.split())).casefold()


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _fewest(*moves: int) -> int:
    return min(filter(None, moves), default=0)
