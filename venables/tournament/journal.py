"""The file from which a tournament resumes: a line of JSON for its settings, then one for each game."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from venables.common import checks
from venables.common.files.formats import Format
from venables.common.files.reading import located, parse_json, read_errors
from venables.common.files.saving import write_errors
from venables.common.runs.fixtures import LineUp
from venables.errors import VenablesError
from venables.tournament.event import Event, Settings
from venables.tournament.records import Fault, Fixture, Record, Usage

_FORMAT = Format("venables tournament", 2, ("settings",))
# Version 1 did not note what a player called.
_UNKNOWN_CALLS = {"calls": ["unknown"]}


class Journal:
    """Lines are only ever added. One that is cut off or damaged is passed over, and its game played again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.settings: dict[str, Any] | None = None
        self._lines: list[Any] = []
        if not path.exists() or not path.stat().st_size:
            return
        with read_errors(path, "is damaged."), located(str(path)), path.open("rb") as file:
            heading = _FORMAT.checked(parse_json(next(file).decode()))
            self.settings = checks.instance("settings", heading["settings"], dict)
            for line in file:
                with suppress(ValueError):
                    self._lines.append(json.loads(line))

    def begin(self, settings: Settings) -> None:
        wanted = asdict(settings) | {"forbid": list(settings.forbid)}
        if self.settings is None:
            self._add(**_FORMAT.content(settings=wanted))
            return
        # An option that is newer than the journal had its default then.
        rules = asdict(settings.schema.rules()) | self.settings.get("rules", {})
        stored: dict[str, Any] = {"forbid": [], **self.settings, "rules": rules}
        for name, before in stored.items():
            if before != wanted.get(name):
                raise VenablesError(
                    f"{self._path.parent} holds a tournament with {name} {before}, not {wanted.get(name)}. "
                    "Give the same to go on with it, or choose another folder."
                )
        self._write("\n")  # in case the last line was cut off

    def line_ups(self, event: Event) -> tuple[LineUp, ...]:
        return tuple(dict.fromkeys(line_up for line_up, _ in self.records(event)))

    def records(self, event: Event) -> dict[Fixture, Record]:
        """The games that were played by the entrants' files as they are now."""
        records = {}
        for line in self._lines:
            with suppress(KeyError, TypeError, AttributeError, ValueError):
                names = _present_names(event, line)
                fixture = tuple(names.values()), line["game"]
                if line["digests"] == _digests(event, fixture):
                    usage = {names[name]: Usage(**_UNKNOWN_CALLS | it) for name, it in line["usage"].items()}
                    fault, culprit = line["fault"] and Fault(**line["fault"]), names.get(line["culprit"])
                    records[fixture] = Record(fixture, line["tally"], line["script"], usage, culprit, fault)
        return records

    def keep(self, event: Event, record: Record) -> None:
        line_up, game = record.fixture
        self._add(
            players=line_up,
            digests=_digests(event, record.fixture),
            game=game,
            tally=record.tally,
            script=record.script,
            usage={name: vars(used) for name, used in record.usage.items()},
            culprit=record.culprit,
            fault=record.fault and record.fault._asdict(),
        )

    def _add(self, **line: object) -> None:
        self._write(f"{json.dumps(line)}\n")

    def _write(self, text: str) -> None:
        with write_errors(self._path), self._path.open("a", encoding="utf-8") as file:
            file.write(text)


def _present_names(event: Event, line: dict[str, Any]) -> dict[str, str]:
    """By the names in a line. A built-in player may since have taken that of a file."""
    guarded = event.settings.description.series.roster.guarded
    named = zip(line["players"], line["digests"], strict=True)
    return {name: guarded(name) if digest else name for name, digest in named}


def _digests(event: Event, fixture: Fixture) -> list[str | None]:
    return [event.files[name].digest if name in event.files else None for name in fixture[0]]
