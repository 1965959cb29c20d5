"""What a tournament showed of its players, for the report and the commands."""

from collections import defaultdict
from dataclasses import dataclass, field

import pandas as pd

from venables.analysis.frames import points_by_seat
from venables.analysis.groups import Groups
from venables.analysis.ranking import ratings
from venables.tournament.records import MAX_OUTPUT, Fault, Usage
from venables.tournament.results import Results

_ALPHA = 0.05


@dataclass
class PlayerSummary:
    """One player's time and prints, and the rows that it forfeited, by the kind of fault."""

    usage: Usage = field(default_factory=Usage)
    forfeits: dict[tuple[str, str], list[int]] = field(default_factory=lambda: defaultdict(list))


def player_summaries(results: Results) -> dict[str, PlayerSummary]:
    summaries = {name: PlayerSummary() for name in results.event.files}
    for row, record in enumerate(results.records):
        for name, used in record.usage.items():
            total = summaries[name].usage
            total.add(used)
            total.output = total.output[:MAX_OUTPUT]
        if record.culprit and record.fault:
            summaries[record.culprit].forfeits[_kind_of(record.fault)].append(row)
    return summaries


def _kind_of(fault: Fault) -> tuple[str, str]:
    """Errors that were raised at the same place are one kind, whatever their words."""
    return fault.reason, fault.trace.rstrip().rpartition("\n")[0] if fault.reason == "error" else ""


def leaderboard(results: Results) -> pd.DataFrame:
    """Best first: each player's place, rating and share of the points, with 95% intervals."""
    games, seats = results.games, points_by_seat(results.games)
    players = Groups(seats, ["_player"])
    score = players.estimate(seats["_score"])
    columns = (score.mean, *score.wilson_interval(_ALPHA), players.count(seats["_won"]))
    board = ratings(games).merge(
        players.rows(columns, ["player", "score", "score_low", "score_high", "wins"])
    )
    board["forfeits"] = [int((games["forfeited_by"] == name).sum()) for name in board["player"]]
    return board.assign(place=board["rating"].rank(method="min", ascending=False).astype(int))
