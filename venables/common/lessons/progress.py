"""A learner, and what they have done. Two copies of one learner's progress merge without counting twice."""

import unicodedata
from dataclasses import dataclass, field, replace
from datetime import datetime

from venables.common.game_kind import GameKind
from venables.common.lessons.marks import Marks
from venables.common.lessons.matching import likeness
from venables.common.lessons.outline import LONG_AGO, Outline
from venables.common.lessons.own_games import UNKNOWN, OwnGame, with_result
from venables.common.lessons.own_slips import MAX_SLIPS, OwnSlip
from venables.common.seats import G, new_id


@dataclass
class Progress:
    """One learner's.

    ids: the last is the learner's. The earlier ones may have been copied to other people; see `renew_id`.
    names: it grows with each correction, and ends with the right name.
    active: the minute of the last click.
    bookmarks: where the learner stopped in endless lessons, under names that those lessons choose.
    slips: the marked turns of the learner's own games, by their keys.
    games: those that the learner has finished, by their ids.
    """

    ids: tuple[str, ...] = field(default_factory=lambda: (new_id(),))
    names: tuple[str, ...] = ()
    active: datetime | None = None
    lessons: list[Marks] = field(default_factory=list)
    bookmarks: dict[str, str] = field(default_factory=dict)
    slips: dict[str, OwnSlip] = field(default_factory=dict)
    games: dict[str, OwnGame] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.ids[-1]

    @property
    def name(self) -> str:
        return self.names[-1] if self.names else ""

    @property
    def has_work(self) -> bool:
        return bool(self.slips or self.games) or any(marks.entries for marks in self.lessons)

    @property
    def last_active(self) -> datetime | None:
        """An older file noted no click in a match, but it has the time at which each game ended."""
        ended = (game.finished for game in self.games.values() if game.finished != LONG_AGO)
        return max(filter(None, (self.active, *ended)), default=None)

    def renew_id(self) -> None:
        """For a learner's first click and first name. Until then, a file may be a whole class's starter."""
        self.ids += (new_id(),)

    def marks_in(self, outline: Outline) -> Marks:
        place = self._place_of(outline)
        return Marks(outline) if place is None else self.lessons[place].under(outline)

    def add(self, marks: Marks) -> None:
        place = self._place_of(marks.outline)
        if place is None:
            self.lessons.append(marks)
        else:
            self.lessons[place] = self.lessons[place].merged(marks)

    def add_slip(self, slip: OwnSlip) -> None:
        self.slips[slip.key] = self.slips.get(slip.key, slip).merged(slip)
        if len(self.slips) > MAX_SLIPS:
            del self.slips[min(self.slips, key=lambda key: (self.slips[key].made, key))]

    def add_game(self, game_id: str, game: OwnGame) -> None:
        """A result stands until that game is finished again."""
        self.games[game_id] = max(game, self.games.get(game_id, game))

    def copy(self) -> "Progress":
        return replace(
            self,
            lessons=[*self.lessons],
            bookmarks={**self.bookmarks},
            slips={**self.slips},
            games={**self.games},
        )

    def with_results(self, kind: GameKind[G]) -> "Progress":
        """A copy to read, in which this kind's games have the results that version 3 files did not keep."""
        known = self.copy()
        for game_id, own in self.games.items():
            if own.result == UNKNOWN and own.kind == kind.name:
                known.games[game_id] = with_result(own, kind)
        return known

    def has_been_called(self, name: str) -> bool:
        return any(same_name(name, own) for own in self.names)

    def _place_of(self, outline: Outline) -> int | None:
        editions = [marks.outline.edition for marks in self.lessons]
        if outline.edition in editions:  # as nearly always, which spares the matching
            return editions.index(outline.edition)
        scores = [likeness(marks.outline, outline) for marks in self.lessons]
        return scores.index(max(scores)) if any(scores) else None

    def take_in(self, newer: "Progress") -> None:
        """Add a later copy of this learner's progress."""
        self.ids = max(newer.ids, self.ids, key=len)
        self.names = max(newer.names, self.names, key=len)
        self.active = max(filter(None, (self.active, newer.active)), default=None)
        self.bookmarks |= newer.bookmarks
        for marks in newer.lessons:
            self.add(marks)
        for slip in newer.slips.values():
            self.add_slip(slip)
        for game_id, game in newer.games.items():
            self.add_game(game_id, game)

    def is_same_learner(self, other: "Progress") -> bool:
        """Copies of one file that differ in their names have gone to different people."""
        if self.id != other.id or bool(self.name) != bool(other.name):
            return False
        return all(map(same_name, self.names, other.names))

    def continues(self, earlier: "Progress") -> bool:
        """Whether this may be what `earlier` has become, by a new id or a name."""
        return earlier.id in self.ids and all(map(same_name, self.names, earlier.names))


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKD", " ".join(name.split())).casefold()


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)
