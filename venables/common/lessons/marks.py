"""A learner's marks in one lesson. They follow their steps from one edition of the lesson to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from venables.common.lessons.matching import match_numbers, match_steps
from venables.common.lessons.outline import Outline, OutlineStep, later_of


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


@dataclass(frozen=True)
class Marks:
    """`bookmark` is the step at which the learner stopped.

    An entry whose step is not in the outline is kept, and counts again if its task comes back.
    """

    outline: Outline
    entries: Mapping[OutlineStep, Entry] = field(default_factory=dict)
    bookmark: OutlineStep | None = None

    def at(self, step: OutlineStep) -> Entry:
        return self.entries.get(step) or Entry()

    @property
    def done(self) -> set[OutlineStep]:
        return {step for step in self.outline.steps if self.at(step).done}

    @property
    def reached(self) -> str:
        """The topic of the furthest step that has been worked on."""
        return next((step.topic for step in reversed(self.outline.steps) if step in self.entries), "")

    @property
    def unlisted(self) -> list[OutlineStep]:
        """The steps that have an entry, but no place in the outline: former ones, or an endless lesson's."""
        listed = set(self.outline.steps)
        return [step for step in self.entries if step not in listed]

    @property
    def former(self) -> list[OutlineStep]:
        return [] if self.outline.is_endless else self.unlisted

    @property
    def counted(self) -> list[Entry]:
        """One for each step of the lesson; in an endless lesson, for each that was tried."""
        return list(map(self.at, self.outline.steps or self.entries))

    def under(self, outline: Outline) -> "Marks":
        """The same marks, on the steps of another edition."""
        if outline.edition == self.outline.edition:
            return replace(self, outline=outline)
        return Marks(outline).including(self)

    def merged(self, newer: "Marks") -> "Marks":
        """Both, under the later of their editions. The bookmark is that of `newer`, if it has one."""
        return self.under(later_of(self.outline, newer.outline)).including(newer)

    def including(self, other: "Marks") -> "Marks":
        """Both, under this edition."""
        entries, places = dict(self.entries), self._places_for(other)
        for step, entry in other.entries.items():
            place = places.get(step, step)
            entries[place] = entries[place].merged(entry) if place in entries else entry
        bookmark = other.bookmark and places.get(other.bookmark)
        return Marks(self.outline, entries, bookmark if bookmark in self.outline.steps else self.bookmark)

    def _places_for(self, other: "Marks") -> dict[OutlineStep, OutlineStep]:
        """Where the other's steps are found here."""
        if self.outline.is_endless:
            return {step: OutlineStep(step.item, step.title) for step in other.entries}
        if self.outline.edition == other.outline.edition:
            return {step: step for step in self.outline.steps} | match_steps(other.unlisted, self.unlisted)
        places = match_steps([*other.outline.steps, *other.unlisted], [*self.outline.steps, *self.unlisted])
        match_numbers(other.outline.steps, self.outline.steps, places)
        return places


def _fewest(*moves: int) -> int:
    return min(filter(None, moves), default=0)
