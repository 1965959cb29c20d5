"""A player's forfeits as its author needs them: the cause, the position, a cure, and the code to try it."""

from pathlib import Path
from typing import NamedTuple

from venables.common.description import Standstill
from venables.common.refereeing import Cure
from venables.common.runs.stored import StoredRow
from venables.tournament.cures import cure_for
from venables.tournament.records import Fault
from venables.tournament.results import Results
from venables.tournament.summary import PlayerSummary

_HEADINGS = {
    "error": "Raised an error",
    "exit": "Ended its process",
    "illegal": "Gave an illegal answer",
    "time": "Ran out of time",
    "memory": "Ran out of memory",
    "endless": "Never ended its turn",
    "forbidden": "Made a forbidden call",
    "withdrawn": "Was withdrawn",
}
_MOST_KINDS = 10


class Forfeits(NamedTuple):
    """The `rows` that one kind of fault has cost. All else is about the first of them.

    A game that was never played has no `standstill`. `replay` and `retry` are Python, to run in turn.
    """

    heading: str
    rows: list[int]
    fault: Fault
    cure: Cure
    standstill: Standstill | None = None
    replay: str = ""
    retry: str = ""


def forfeits_of(results: Results, name: str, summary: PlayerSummary) -> list[Forfeits]:
    """The costliest kinds first, and a withdrawal after its causes."""
    kinds = sorted(summary.forfeits.items(), key=lambda kind: (kind[0][0] == "withdrawn", -len(kind[1])))
    return [_explained(results, name, reason, rows) for (reason, _), rows in kinds[:_MOST_KINDS]]


def _explained(results: Results, name: str, reason: str, rows: list[int]) -> Forfeits:
    settings, fault = results.event.settings, results.records[rows[0]].fault
    assert fault
    forfeits = Forfeits(_HEADINGS[reason], rows, fault, cure_for(fault, settings))
    if reason == "withdrawn":
        return forfeits
    game = settings.description
    standstill = game.standstill(StoredRow(game.series, results.games.iloc[rows[0]]), fault.steps)
    retry = [*_import_of(results.event.files[name].path), f"rng = np.random.default_rng({standstill.seed})"]
    if fault.rng:
        retry.append(f"rng.bit_generator.state = {fault.rng}")
    return forfeits._replace(
        standstill=standstill,
        replay=f"import venables as vn\n\n{standstill.setup}",
        retry="\n".join(["import numpy as np", *retry, standstill.question]),
    )


def _import_of(path: Path) -> list[str]:
    if path.stem.isidentifier():
        return [f"from {path.stem} import play", ""]
    return ["import runpy", "", f"play = runpy.run_path({path.name!r})['play']"]
