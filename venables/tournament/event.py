"""What a tournament is to play: its settings, its entrants, and its games in their order."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from venables.analysis.games import GAMES
from venables.common.description import Description
from venables.common.options import RuleSet
from venables.common.refereeing import RefereedGame
from venables.common.runs.fixtures import LineUp
from venables.common.runs.seeds import PLAY, Stream
from venables.common.runs.series import Series
from venables.common.seats import Seated
from venables.common.tables.schema import Schema
from venables.errors import VenablesError
from venables.tournament.files import PlayerFile
from venables.tournament.records import Fixture, Record

MAX_GAMES = 500_000
# A player is withdrawn from a line-up once it has run out of time in most games of so many openings in a row.
RECENT_OPENINGS = 2


@dataclass(frozen=True)
class Settings:
    """All that decides how a game goes, apart from who plays it."""

    game: str
    rules: RuleSet
    seats: int
    seed: int
    seconds: float
    memory: int
    forbid: tuple[str, ...] = ()

    @property
    def description(self) -> Description[Seated]:
        return GAMES[self.game]

    @property
    def schema(self) -> Schema:
        return self.description.series.schema

    def series(self, players: list[PlayerFile | str]) -> Series[Seated]:
        """Every line-up has the same seed, and so the same openings."""
        game = self.description
        seated = [who if isinstance(who, str) else game.series.roster.own(who, who.name) for who in players]
        series = game.series(seated, self.seed, self.rules, True, **game.limits())
        series.is_scripted = True
        return series

    def stream(self, index: int) -> Stream:
        """All games of an opening have the same, since the names decide which of them has which number."""
        return Stream(self.seed, index - index % self.seats, PLAY)

    def new_game(self, series: Series[Seated], index: int) -> RefereedGame[Seated]:
        return self.description.begin(series.new_game(index), self.stream(index))


class FixtureStatus(NamedTuple):
    """The games that count, those yet to be played, and the walkovers, each with its withdrawn player."""

    played: list[Record]
    missing: list[Fixture]
    walkovers: dict[Fixture, str]


@dataclass(frozen=True)
class Event:
    """Each of the `entrants` is a file, or the name of a built-in yardstick.

    `begun` are the line-ups that have games already, which keep their order at the table.
    """

    settings: Settings
    entrants: Mapping[str, PlayerFile | str]
    games: int
    gauntlet: bool
    begun: tuple[LineUp, ...] = ()

    def __post_init__(self) -> None:
        seats, files = self.settings.seats, len(self.files)
        yardsticks = len(self.entrants) - files
        if self.gauntlet and yardsticks < seats - 1:
            raise VenablesError(f"A gauntlet for {seats} seats needs {seats - 1} or more yardsticks.")
        if len(self.entrants) < seats:
            raise VenablesError(
                f"It takes {seats} players, and only {len(self.entrants)} can play. Add yardsticks."
            )
        line_ups = math.comb(len(self.entrants), seats)
        if self.gauntlet:
            line_ups = math.comb(yardsticks, seats) + files * math.comb(yardsticks, seats - 1)
        if line_ups * self.games > MAX_GAMES:
            raise VenablesError(
                f"That makes {line_ups * self.games:,} games, and the limit is {MAX_GAMES:,}. "
                "Ask for fewer games, or for a gauntlet."
            )

    @cached_property
    def files(self) -> dict[str, PlayerFile]:
        return {name: who for name, who in self.entrants.items() if isinstance(who, PlayerFile)}

    @property
    def yardsticks(self) -> list[str]:
        return [name for name in self.entrants if name not in self.files]

    @cached_property
    def twins(self) -> dict[str, str]:
        """For each entrant, a key that only those with the very same files share."""
        return {name: who if isinstance(who, str) else who.fingerprint for name, who in self.entrants.items()}

    @cached_property
    def line_ups(self) -> list[LineUp]:
        tables: Iterable[LineUp] = combinations(self.entrants, self.settings.seats)
        if self.gauntlet:
            opponents = list(combinations(self.yardsticks, self.settings.seats - 1))
            tables = [
                *combinations(self.yardsticks, self.settings.seats),
                *((*others, name) for name in self.files for others in opponents),
            ]
        begun = {frozenset(line_up): line_up for line_up in self.begun}
        return [begun.get(frozenset(names)) or self._seated(names) for names in tables]

    def _seated(self, names: LineUp) -> LineUp:
        """Two play the same games in either order. Among more, it matters who follows whom."""
        return tuple(sorted(sorted(names), key=self.twins.__getitem__) if len(names) > 2 else sorted(names))

    @cached_property
    def fixtures(self) -> list[Fixture]:
        return [(line_up, index) for line_up in self.line_ups for index in range(self.games)]

    def players(self, line_up: LineUp) -> list[PlayerFile | str]:
        return [self.entrants[name] for name in line_up]

    def status(self, records: Mapping[Fixture, Record]) -> FixtureStatus:
        """Withdrawal is judged within a line-up, after whole openings, so no order of play can change it."""
        status, seats = FixtureStatus([], [], {}), self.settings.seats
        window = RECENT_OPENINGS * seats
        for line_up in self.line_ups:
            withdrawn, late = None, list[str | None]()
            for index in range(self.games):
                fixture = line_up, index
                if not withdrawn and index % seats == 0:
                    withdrawn = _in_most_of(late[-window:], window)
                record = records.get(fixture)
                if withdrawn:
                    status.walkovers[fixture] = withdrawn
                elif record:
                    status.played.append(record)
                else:
                    status.missing.append(fixture)
                late.append(record.culprit if record and record.is_overtime else None)
        return status


def _in_most_of(culprits: list[str | None], games: int) -> str | None:
    counts = Counter(filter(None, culprits))
    return next((name for name, count in counts.items() if 2 * count > games), None)
