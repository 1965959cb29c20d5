"""What a tournament is to play: its settings, its entrants, and its games in their order."""

import math
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from venables.analysis.games import GAMES
from venables.common.description import Description
from venables.common.options import RuleSet
from venables.common.refereeing import RefereedGame
from venables.common.runs.fixtures import LineUp, newcomer_line_ups
from venables.common.runs.seeds import PLAY, Stream
from venables.common.runs.series import Series
from venables.common.tables.schema import Schema
from venables.errors import VenablesError
from venables.tournament.files import PlayerFile
from venables.tournament.records import Fixture, Record

MAX_GAMES = 500_000
# A player is withdrawn once it has run out of time in so many of its latest games.
MAX_TIMEOUTS, RECENT_GAMES = 3, 5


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
    def description(self) -> Description:
        return GAMES[self.game]

    @property
    def schema(self) -> Schema:
        return self.description.series.schema

    def series(self, players: list[PlayerFile | str]) -> Series[Any, Any]:
        """Every line-up has the same seed, and so the same openings."""
        game = self.description
        seated = [who if isinstance(who, str) else game.series.roster.own(who, who.name) for who in players]
        series = game.series(seated, self.seed, self.rules, True, **game.refereeing.limits())
        series.is_scripted = True
        return series

    def new_game(self, series: Series[Any, Any], index: int) -> RefereedGame:
        return self.description.refereeing.begin(series.new_game(index), Stream(self.seed, index, PLAY))


class FixtureStatus(NamedTuple):
    """The games that count, those yet to be played, and the walkovers, each with its withdrawn players."""

    played: list[Record]
    missing: list[Fixture]
    walkovers: dict[Fixture, list[str]]


@dataclass(frozen=True)
class Event:
    """`entrants` are in the order in which they entered: a file, or the name of a built-in yardstick."""

    settings: Settings
    entrants: Mapping[str, PlayerFile | str]
    games: int
    gauntlet: bool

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
    def fixtures(self) -> list[Fixture]:
        """Each entrant meets those before it, so a late hand-in only adds games at the end."""
        names = list(self.entrants)
        if self.gauntlet:
            names.sort(key=self.files.__contains__)
        line_ups = []
        for place, name in enumerate(names):
            earlier = [other for other in names[:place] if not (self.gauntlet and other in self.files)]
            line_ups += newcomer_line_ups(name, earlier, self.settings.seats)
        return [(line_up, index) for line_up in line_ups for index in range(self.games)]

    def players(self, line_up: LineUp) -> list[PlayerFile | str]:
        return [self.entrants[name] for name in line_up]

    def status(self, records: Mapping[Fixture, Record]) -> FixtureStatus:
        """Withdrawal goes by the order of the fixtures, so it does not matter which games ended first."""
        status, withdrawn = FixtureStatus([], [], {}), set[str]()
        latest: dict[str, deque[bool]] = defaultdict(lambda: deque(maxlen=RECENT_GAMES))
        for fixture in self.fixtures:
            if absent := [name for name in fixture[0] if name in withdrawn]:
                status.walkovers[fixture] = absent
            elif record := records.get(fixture):
                status.played.append(record)
                for name in fixture[0]:
                    latest[name].append(record.is_overtime and record.culprit == name)
                    if latest[name].count(True) == MAX_TIMEOUTS:
                        withdrawn.add(name)
            else:
                status.missing.append(fixture)
        return status
