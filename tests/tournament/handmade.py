"""Tournaments whose games are written down instead of played."""

from pathlib import Path

from venables import tirnoval
from venables.tournament.event import Event, Settings
from venables.tournament.files import PlayerFile
from venables.tournament.intake import Intake, Origin
from venables.tournament.records import Fault, Record, Usage
from venables.tournament.referee import tally_of
from venables.tournament.results import Results, table_of

ERROR = Fault("error", "It failed.")
TIMEOUT = Fault("time", "It was too slow.", overtime=True)


def file_of(name, source=None):
    return PlayerFile(name, Path(f"{name}.py"), (source or f"# {name}").encode())


def event_of(names, games=2, seats=2, yardsticks=(), gauntlet=False):
    """Of Tirnoval, which needs no compiler."""
    entrants = {**{name: name for name in yardsticks}, **{name: file_of(name) for name in names}}
    return Event(Settings("tirnoval", tirnoval.Rules(), seats, 1, 1.0, 1_000), entrants, games, gauntlet)


def record_of(event, fixture, culprit=None, fault=None):
    """A game that stopped before its first move."""
    series = event.settings.series(event.players(fixture[0]))
    tally = tally_of(series, event.settings.new_game(series, fixture[1]))
    usage = {name: Usage() for name in fixture[0] if name in event.files}
    return Record(fixture, tally, "", usage, culprit, fault)


def results_of(event, records):
    intake = Intake({name: Origin("", f"{name}.py", []) for name in event.files}, event.files)
    return Results(event, *table_of(event, {record.fixture: record for record in records}), intake, 0)
