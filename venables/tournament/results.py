"""A tournament's games as one table, like that of `simulate`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
import pandas as pd

from venables.common.plain_data import JsonTable
from venables.common.runs.rows import joined, rows_of
from venables.common.runs.series import Games, Series
from venables.common.seats import Seated
from venables.common.tables.columns import FORFEITS, PLAYER_COLUMNS, SEATS, UNFINISHED
from venables.tournament.event import Event, Settings
from venables.tournament.intake import Intake
from venables.tournament.records import Fault, Fixture, Record
from venables.tournament.referee import tally_of

_WITHDRAWN = Fault("withdrawn", "It had been withdrawn.")


@dataclass
class Results:
    """`records` go with the rows of `games`. `newly_played` counts those that this run has added."""

    event: Event
    games: pd.DataFrame
    records: list[Record]
    intake: Intake
    newly_played: int

    @cached_property
    def walkovers(self) -> dict[Fixture, str]:
        """The games that were not played, each with its withdrawn player."""
        return self.event.status({record.fixture: record for record in self.records}).walkovers

    @property
    def played(self) -> int:
        return len(self.records) - len(self.walkovers)


def table_of(event: Event, known: Mapping[Fixture, Record]) -> tuple[pd.DataFrame, list[Record]]:
    """The games that count so far, in alphabetical order, and the record of each."""
    status, settings = event.status(known), event.settings
    records = [*status.played, *_walkover_records(event, status.walkovers)]
    records.sort(key=lambda record: record.fixture)
    tables = []
    for line_up, its_records in groupby(records, lambda record: record.fixture[0]):
        series = settings.series(event.players(line_up))
        rows = [_row(series, record) for record in its_records]
        tables.append(rows_of(series, rows))
    if not tables:
        tables = [rows_of(settings.series(event.players(event.fixtures[0][0])), [])]
    return _with_forfeits(joined(tables, sorted(event.entrants)), records, settings), records


def _walkover_records(event: Event, walkovers: Mapping[Fixture, str]) -> Iterator[Record]:
    """Such a game stands at its opening, which is the same for every line-up."""
    openings: dict[int, JsonTable] = {}
    for fixture, withdrawn in walkovers.items():
        line_up, index = fixture
        if index not in openings:
            series = event.settings.series(event.players(line_up))
            openings[index] = tally_of(series, event.settings.new_game(series, index))
        yield Record(fixture, openings[index], "", {}, withdrawn, _WITHDRAWN)


def _row(series: Series[Seated], record: Record) -> Games:
    """A forfeit goes to the opponent if there is just one, and otherwise leaves the game unfinished."""
    index, tallies = record.fixture[1], np.zeros(1, series.tally_type)
    for name, value in record.tally.items():
        tallies[name] = value
    if record.fault:
        seated = zip(SEATS, series.seated(series.players, index), strict=False)
        others = [seat for seat, who in seated if who.name != record.culprit]
        tallies["result"] = series.words("result").index(others[0] if len(others) == 1 else UNFINISHED)
    return Games(index, tallies, [record.script])


def _with_forfeits(games: pd.DataFrame, records: list[Record], settings: Settings) -> pd.DataFrame:
    """Their three columns go before the script, which stays last."""
    culprits = pd.Series([record.culprit for record in records], dtype=games["winner"].dtype)
    seats = pd.Series(None, games.index, pd.CategoricalDtype(list(SEATS[: settings.seats])))
    for seat, column in zip(SEATS, PLAYER_COLUMNS[: settings.seats], strict=False):
        seats[games[column] == culprits] = seat
    reasons = pd.Categorical([record.fault and record.fault.reason for record in records], FORFEITS)
    script = games.pop(settings.schema.script.name)
    return games.assign(forfeited_by=culprits, forfeit_seat=seats, forfeit=reasons).join(script)
