"""A tournament as one self-contained page: the leaderboard, who beats whom, and a page for each player."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from venables.analysis.frames import points_by_seat
from venables.analysis.games import GAMES
from venables.common.description import Mistake
from venables.common.drawing.scene import Scene
from venables.common.runs.stored import StoredRow
from venables.common.tables.columns import PLAYER_COLUMNS, SEATS
from venables.common.widgets.document import document
from venables.common.widgets.html import picture
from venables.common.words import listed
from venables.tournament.cures import cure_for
from venables.tournament.forfeits import forfeits_of
from venables.tournament.records import MAX_OUTPUT, USUAL_MEMORY, USUAL_SECONDS
from venables.tournament.results import Results
from venables.tournament.summary import callers_by_tool, leaderboard, player_summaries, scores_by_pair

# A quick look at a few turns, since a class has many players.
_GAMES_REVIEWED, _TURNS_REVIEWED = 4, 24
_TEMPLATE = Path(__file__).with_suffix(".jinja")
_LIMITS = {"max_output": MAX_OUTPUT, "most_turns": _TURNS_REVIEWED}


class WorstTurn(NamedTuple):
    """The `row` of its game, and what was wrong with it."""

    row: int
    mistake: Mistake


def report_page(results: Results, workers: int) -> str:
    report = Report(results)
    names = [name for name in report.labels if name in report.event.files]
    threads = ThreadPoolExecutor(workers)
    try:
        worst = dict(zip(names, threads.map(report.worst_turn, names), strict=True))
    finally:
        threads.shutdown(cancel_futures=True)
    forfeits = {name: forfeits_of(results, name, report.summaries[name]) for name in names}
    values = {"worst_turns": worst, "forfeits": forfeits, "cure_for": cure_for, "listed": listed}
    return document(_TEMPLATE, title="Tournament", report=report, **values, **_LIMITS)


def _labels(places: "pd.Series[int]") -> dict[str, str]:
    """What stands for each player in the grid and in links: its place, with a letter if that is shared."""
    labels = {}
    for place, sharers in places.groupby(places):
        for number, name in enumerate(sharers.index):
            rounds, letter = divmod(number, len(ascii_lowercase))
            labels[name] = f"{place}{ascii_lowercase[letter] * (rounds + 1) if len(sharers) > 1 else ''}"
    return labels


class Report:
    """What the template draws on."""

    def __init__(self, results: Results) -> None:
        self.results, self.event, self._games = results, results.event, results.games
        self.board = leaderboard(results).set_index("player")
        self.labels = _labels(self.board["place"])
        self.summaries, self._seats = player_summaries(results), points_by_seat(results.games)
        self.scores = scores_by_pair(results)["score"].to_dict()
        self.rivals = [name for name in self.labels if not (self.event.gauntlet and name in self.event.files)]
        self.callers = callers_by_tool(self.summaries)

    def along_scale(self, rating: float) -> str:
        """How far a rating lies from the lowest end of any interval to the highest."""
        lowest, highest = self.board["low"].min(), self.board["high"].max()
        return f"{(rating - lowest) / (highest - lowest):.1%}"

    def named(self, row: int) -> str:
        names = self._games.loc[row, list(PLAYER_COLUMNS[: self.event.settings.seats])]
        return f"row {row}, between {listed(names)}"

    def first_row(self, name: str) -> int:
        return int(self._seats.loc[self._seats["_player"] == name, "_row"].min())

    def check_command(self, file: str) -> str:
        """With the options in which this tournament differs from the usual."""
        settings = self.event.settings
        usual = {"game": next(iter(GAMES)), "seconds": USUAL_SECONDS, "memory": USUAL_MEMORY, "forbid": ()}
        usual |= asdict(settings.schema.rules())
        words = ["venables", "check", f'"{file}"' if " " in file else file]
        for name, value in (asdict(settings) | asdict(settings.rules)).items():
            if value != usual.get(name, value):
                values = () if value is True else value if isinstance(value, tuple) else (value,)
                words += [f"--{name.replace('_', '-')}", *map(str, values)]
        return " ".join(words)

    def own_games(self, name: str) -> pd.DataFrame:
        """Those that were played out, against the strongest opponents first."""
        seats = self._seats
        own = seats[(seats["_player"] == name) & self._games["forfeit"].isna().to_numpy()[seats["_row"]]]
        others = seats[seats["_player"] != name]
        strength = others["_player"].map(self.board["rating"]).groupby(others["_row"]).mean()
        own = own.assign(_strength=own["_row"].map(strength))
        return own.sort_values(["_strength", "_row"], ascending=False)

    def worst_turn(self, name: str) -> WorstTurn | None:
        game = self.event.settings.description
        losses_first = self.own_games(name)[::-1].sort_values("_score", kind="stable").head(_GAMES_REVIEWED)
        judged = (
            (row, mistake)
            for row, seat in zip(losses_first["_row"], losses_first["_seat"], strict=True)
            for mistake in game.mistakes(StoredRow(game.series, self._games.iloc[row]), SEATS.index(seat))
        )
        found = [WorstTurn(row, mistake) for row, mistake in islice(judged, _TURNS_REVIEWED) if mistake]
        return max(found, key=lambda turn: turn.mistake.cost, default=None)

    def notable_games(self, own: pd.DataFrame, worst: WorstTurn | None) -> dict[str, int]:
        """Those of a player's `own_games` that are worth a look, by their titles."""
        rows = {
            "Its best win": list(own["_row"][own["_won"]])[:1],
            "Its worst loss": list(own["_row"][own["_lost"]])[-1:],
            "Its worst turn": [worst.row] if worst else [],
        }
        return {title: found[0] for title, found in rows.items() if found}

    def picture_of(self, scene: Scene) -> Markup:
        return picture(replace(scene, parts=()))
