"""Tournaments whose games are written down instead of played."""

from pathlib import Path

from venables import tirnoval
from venables.tournament.event import Event, Settings
from venables.tournament.files import PlayerFile
from venables.tournament.records import Record, Usage
from venables.tournament.referee import tally_of
from venables.tournament.results import Results, table_of


def event_of(names, games=2, seats=2):
    """Of Tirnoval, which needs no compiler."""
    settings = Settings("tirnoval", tirnoval.Rules(), seats, 1, 1.0, 1_000)
    return Event(settings, {name: PlayerFile(name, Path(f"{name}.py"), b"") for name in names}, games, False)


def forfeit(event, fixture, culprit, fault):
    """The record of a game that was forfeited before its first move."""
    series = event.settings.series(event.players(fixture[0]))
    tally = tally_of(series, event.settings.new_game(series, fixture[1]))
    return Record(fixture, tally, "", {name: Usage() for name in fixture[0]}, culprit, fault)


def results_of(event, records):
    return Results(event, *table_of(event, {record.fixture: record for record in records}), {}, 0)
