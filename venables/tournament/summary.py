"""What a tournament showed of its players, for the report and the commands."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

import pandas as pd

from venables.analysis.frames import by_pair, points_by_seat
from venables.analysis.groups import Groups
from venables.analysis.ranking import ratings
from venables.tournament.event import Event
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


def callers_by_tool(summaries: dict[str, PlayerSummary]) -> dict[str, list[str]]:
    calls = sorted((tool, name) for name, summary in summaries.items() for tool in summary.usage.calls)
    return {tool: [name for _, name in pairs] for tool, pairs in groupby(calls, lambda call: call[0])}


def _kind_of(fault: Fault) -> tuple[str, str]:
    """Errors that were raised at the same place are one kind, whatever their words."""
    return fault.reason, fault.trace.rstrip().rpartition("\n")[0] if fault.reason == "error" else fault.cause


def leaderboard(results: Results) -> pd.DataFrame:
    """Best first: each player's place, rating and share of the points, with 95% intervals."""
    games, seats = results.games, points_by_seat(results.games)
    players = Groups(seats, ["_player"])
    score = players.estimate(seats["_score"])
    columns = (score.mean, *score.wilson_interval(_ALPHA), players.count(seats["_won"]))
    board = ratings(games).merge(
        players.rows(columns, ["player", "score", "score_low", "score_high", "wins"])
    )
    forfeits = {name: sum(map(len, it.forfeits.values())) for name, it in player_summaries(results).items()}
    board["forfeits"] = [forfeits.get(name, 0) for name in board["player"]]
    marks = ["rating", "low", "high", "score", "score_low", "score_high"]
    board = _alike_for_twins(board, ["player"], marks, results.event)
    board = board.sort_values("rating", ascending=False, kind="stable", ignore_index=True)
    return board.assign(place=board["rating"].rank(method="min", ascending=False).astype(int))


def scores_by_pair(results: Results) -> pd.DataFrame:
    """By player and opponent: their `games`, and the first one's `score` with its 95% interval."""
    views = by_pair(results.games)
    pairs = Groups(views, ["_player", "_opponent"])
    score = pairs.estimate(views["_score"])
    columns = (pairs.sizes, score.mean, *score.wilson_interval(_ALPHA))
    table = pairs.rows(columns, ["player", "opponent", "games", "score", "low", "high"])
    table = _alike_for_twins(table, ["player", "opponent"], ["score", "low", "high"], results.event)
    return table.set_index(["player", "opponent"])


def _alike_for_twins(table: pd.DataFrame, names: list[str], marks: list[str], event: Event) -> pd.DataFrame:
    """Among three or more, one of two copies of a file sits before the other, and only names could choose."""
    if event.settings.seats > 2:
        table[marks] = table.groupby([table[name].map(event.twins) for name in names])[marks].transform(
            "mean"
        )
    return table
