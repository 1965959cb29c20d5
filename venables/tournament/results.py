"""A tournament's games as one table, like that of `simulate`."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from venables.common.runs.series import Games, Series, joined
from venables.common.tables.columns import FORFEITS, PLAYER_COLUMNS, SEATS, UNFINISHED
from venables.tournament.event import Event
from venables.tournament.records import Fault, Fixture, Record
from venables.tournament.referee import tally_of

_WITHDRAWN = Fault("withdrawn", "It had been withdrawn.")


@dataclass
class Results:
    """`records` go with the rows of `games`. `left_out` has the files that could not be imported."""

    event: Event
    games: pd.DataFrame
    records: list[Record]
    left_out: Mapping[str, Fault]
    newly_played: int


def table_of(event: Event, known: Mapping[Fixture, Record]) -> tuple[pd.DataFrame, list[Record]]:
    """The games that count so far, in alphabetical order, and the record of each."""
    standing, settings = event.standing(known), event.settings
    played = {record.fixture: record for record in standing.played}
    tables, records = [], []
    openings: dict[int, dict[str, Any]] = {}
    for line_up, fixtures in groupby(sorted([*played, *standing.given_up]), lambda fixture: fixture[0]):
        series, chunks = settings.series(event.players(line_up)), []
        for fixture in fixtures:
            index, absent = fixture[1], standing.given_up.get(fixture, [])
            if absent and index not in openings:
                openings[index] = tally_of(series, settings.new_game(series, index))
            record = (
                Record(fixture, openings[index], "", {}, absent[0], _WITHDRAWN) if absent else played[fixture]
            )
            records.append(record)
            chunks.append(_chunk(series, record, is_won=len(line_up) == 2 and len(absent) < 2))
        tables.append(series.frame(chunks))
    if not tables:
        tables = [settings.series(event.players(event.fixtures[0][0])).frame([])]

    games = joined(tables, sorted(event.entrants))
    culprits = pd.Series([record.culprit for record in records], dtype=games["winner"].dtype)
    seats = pd.Series(None, games.index, pd.CategoricalDtype(list(SEATS[: settings.seats])))
    for seat, column in zip(SEATS, PLAYER_COLUMNS[: settings.seats], strict=False):
        seats[games[column] == culprits] = seat
    reasons = pd.Categorical([record.fault and record.fault.reason for record in records], FORFEITS)
    script = games.pop(settings.schema.script.name)
    games = games.assign(forfeited_by=culprits, forfeit_seat=seats, forfeit=reasons)
    return games.join(script), records


def _chunk(series: Series[Any, Any], record: Record, *, is_won: bool) -> Games:
    """A forfeit goes to the opponent if there is just one, and otherwise leaves the game unfinished."""
    index, tallies = record.fixture[1], np.zeros(1, series.tally_type)
    for name, value in record.tally.items():
        tallies[name] = value
    if record.fault:
        others = [
            seat for seat, who in zip(SEATS, series.seated(index), strict=False) if who.name != record.culprit
        ]
        tallies["result"] = series.words("result").index(others[0] if is_won else UNFINISHED)
    return Games(index, tallies, [record.script])
