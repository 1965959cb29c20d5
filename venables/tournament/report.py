"""A tournament as one self-contained page: the leaderboard, who beats whom, and a page for each player."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from venables.analysis.frames import by_pair
from venables.common.description import PLAYER_COLUMNS, SEATS
from venables.common.runs.stored import StoredRow
from venables.common.widgets.document import document
from venables.common.widgets.html import join, picture, tag
from venables.common.words import counted, listed
from venables.tournament.event import LATEST, STRIKES
from venables.tournament.hindsight import MOST_TURNS, REVIEW_NODES, Slip, worst_turn
from venables.tournament.records import MAX_OUTPUT, Fault
from venables.tournament.results import Results
from venables.tournament.summary import Conduct, conduct_of, leaderboard, points_by_seat

HEADINGS = {
    "error": "Raised an error",
    "exit": "Ended its process",
    "illegal": "Gave an illegal answer",
    "time": "Ran out of time",
    "memory": "Ran out of memory",
    "endless": "Never ended its turn",
    "withdrawn": f"Withdrawn, for running out of time in {STRIKES} of {LATEST} games in a row",
}
_MOST_FAULTS, _GAMES_REVIEWED = 10, 4
# A wider grid could not be read. Each player's page still has its own scores.
_WIDEST_GRID = 60


def report_page(results: Results, workers: int) -> str:
    return _Report(results).page(workers)


class _Report:
    def __init__(self, results: Results) -> None:
        self._results, self._event, self._games = results, results.event, results.games
        self._board = leaderboard(results).set_index("player")
        self._places = {name: place for place, name in enumerate(self._board.index, start=1)}
        self._conducts, self._seats = conduct_of(results), points_by_seat(results.games)
        self._scores = by_pair(results.games).groupby(["_player", "_opponent"])["_score"].mean().to_dict()

    def page(self, workers: int) -> str:
        names = [name for name in self._places if name in self._event.files]
        threads = ThreadPoolExecutor(workers)
        try:
            slips = list(threads.map(self._worst_turn, names))
        finally:
            threads.shutdown(cancel_futures=True)
        overview = tag("main", self._heading(), self._leaderboard(), self._grid(), self._left_out(), id="all")
        pages = [self._player(name, slip) for name, slip in zip(names, slips, strict=True)]
        return document("Tournament", Path(__file__).with_suffix(".css"), join(*pages, overview))

    def _heading(self) -> Markup:
        event, settings = self._event, self._event.settings
        form = "a gauntlet against the yardsticks" if event.gauntlet else "a round robin"
        words = (
            f"{len(event.entrants):,} players played {counted(len(self._games), 'game')} in {form}, "
            f"{event.games} for each line-up, with seed {settings.seed}. The limits were "
            f"{settings.seconds:g} s of CPU time for a turn and {settings.memory:,} MB of memory."
        )
        variant = None if settings.rules == type(settings.rules)() else f" The rules were {settings.rules}."
        return join(tag("h1", f"{settings.description.name} tournament"), tag("p", words, variant))

    def _link(self, name: str) -> Markup:
        if name in self._event.files:
            return tag("a", name, href=f"#player-{self._places[name]}")
        return tag("i", name, title="A built-in yardstick")

    def _leaderboard(self) -> Markup:
        lowest, highest, rows = self._board["low"].min(), self._board["high"].max(), []
        for name, row in self._board.to_dict("index").items():
            low, middle, high = (
                100 * (row[end] - lowest) / (highest - lowest) for end in ("low", "rating", "high")
            )
            span = (
                tag("span", style=f"left:{low:.1f}%;width:{high - low:.1f}%"),
                tag("b", style=f"left:{middle:.1f}%"),
            )
            usage = self._conducts[name].usage if name in self._conducts else None
            cells = (
                tag("td", str(self._places[name])),
                tag("th", self._link(str(name)), scope="row"),
                tag("td", f"{row['rating']:.0f} ", tag("small", f"{row['low']:.0f} to {row['high']:.0f}")),
                tag("td", tag("div", *span, class_="range"), class_="wide"),
                tag(
                    "td",
                    f"{row['score']:.0%} ",
                    tag("small", f"{row['score_low']:.0%} to {row['score_high']:.0%}"),
                    class_="score",
                ),
                tag("td", f"{row['forfeits'] or '–'}", class_="bad" if row["forfeits"] else None),
                tag(
                    "td",
                    _duration(usage.seconds / usage.turns) if usage and usage.turns else "–",
                    class_="wide",
                ),
            )
            rows.append(tag("tr", *cells))
        headings = (
            tag("th", "#"),
            tag("th", "Player", class_="name"),
            tag("th", "Rating"),
            tag("th", class_="wide"),
            tag("th", "Score"),
            tag("th", "Forfeits"),
            tag("th", "A turn", class_="wide"),
        )
        words = (
            "The small figures are 95% intervals. Where two overlap widely, the order may be luck. A lead "
            "of 400 rating points means odds of ten to one. Built-in yardsticks are in italics."
        )
        return join(
            tag("h2", "Leaderboard"), _table(headings, rows, "board"), tag("p", words, class_="muted")
        )

    def _grid(self) -> Markup | None:
        names = list(self._places)
        rivals = [name for name in names if not (self._event.gauntlet and name in self._event.files)]
        if len(rivals) > _WIDEST_GRID:
            return None
        headings = tag("th"), *(tag("th", str(self._places[name]), title=name) for name in rivals)
        rows = [
            tag(
                "tr",
                tag("th", tag("small", f"{self._places[name]} "), self._link(name), scope="row"),
                *(self._score_cell(name, rival) for rival in rivals),
            )
            for name in names
        ]
        words = "Each cell is the row's score against the column, in percent. A draw counts half."
        if self._event.settings.seats > 2:
            words += " Games that a third player won are left out."
        return join(
            tag("h2", "Who beats whom"), tag("p", words, class_="muted"), _table(headings, rows, "grid")
        )

    def _score_cell(self, name: str, rival: str) -> Markup:
        score = self._scores.get((name, rival))
        if score is None:
            return tag("td")
        color = "var(--ahead)" if score > 0.5 else "var(--behind)"
        shade = f"background:color-mix(in srgb, {color} {abs(200 * score - 100):.0f}%, transparent)"
        return tag("td", f"{100 * score:.0f}", style=shade, title=f"{name} against {rival}")

    def _left_out(self) -> Markup | None:
        parts = [join(tag("h3", name), _fault(fault)) for name, fault in self._results.left_out.items()]
        return join(tag("h2", "Files that could not play"), *parts) if parts else None

    def _player(self, name: str, slip: Slip | None) -> Markup:
        row, conduct = self._board.loc[name], self._conducts[name]
        usage = conduct.usage
        standing = (
            f"Place {self._places[name]} of {len(self._places)}, with a rating of {row['rating']:.0f} "
            f"({row['low']:.0f} to {row['high']:.0f}). It won {row['wins']:,.0f} of {row['games']:,.0f} "
            f"games, and forfeited {row['forfeits']:,.0f}."
        )
        time = None
        if usage.turns:
            time = (
                f"It used {_duration(usage.seconds)} of CPU time: {_duration(usage.seconds / usage.turns)} "
                f"for a turn on average, and {_duration(usage.longest)} for the longest."
            )
        printed = None
        if usage.output:
            cut = (
                f"These are the first {MAX_OUTPUT:,} characters." if len(usage.output) == MAX_OUTPUT else None
            )
            printed = join(
                tag("h2", "What it printed"), tag("pre", usage.output), tag("p", cut, class_="muted")
            )
        scores = (
            tag("li", self._link(rival), f" {self._scores[name, rival]:.0%}")
            for rival in self._places
            if (name, rival) in self._scores
        )
        return tag(
            "main",
            tag("p", tag("a", "← All players", href="#all")),
            tag("h1", name),
            tag("p", standing, " ", time),
            self._forfeits(conduct),
            tag("h2", "Its score against each opponent"),
            tag("ul", *scores, class_="scores"),
            self._games_to_look_at(name, slip),
            printed,
            id=f"player-{self._places[name]}",
            class_="player",
        )

    def _forfeits(self, conduct: Conduct) -> Markup | None:
        parts: list[Markup | None] = []
        for (reason, _), rows in list(conduct.forfeits.items())[:_MOST_FAULTS]:
            parts.append(tag("h3", f"{HEADINGS[reason]}: {counted(len(rows), 'game')}", class_="bad"))
            fault = self._results.records[rows[0]].fault
            if fault and reason != "withdrawn":
                parts += [tag("p", f"The first is {self._named(rows[0])}.", class_="muted"), _fault(fault)]
        return join(tag("h2", "Forfeits"), *parts) if parts else None

    def _named(self, row: int) -> str:
        names = self._games.loc[row, list(PLAYER_COLUMNS[: self._event.settings.seats])]
        return f"row {row}, between {listed(names)}"

    def _own_games(self, name: str) -> pd.DataFrame:
        """Those that were played out, against the strongest opponents first."""
        seats = self._seats
        own = seats[(seats["_player"] == name) & self._games["forfeit"].isna().to_numpy()[seats["_row"]]]
        others = seats[seats["_player"] != name]
        strength = others["_player"].map(self._board["rating"]).groupby(others["_row"]).mean()
        return own.assign(_strength=own["_row"].map(strength)).sort_values(
            ["_strength", "_row"], ascending=False
        )

    def _worst_turn(self, name: str) -> Slip | None:
        def games() -> Iterator[tuple[int, Any, int]]:
            own, game = self._own_games(name), self._event.settings.description
            losses_first = own[::-1].sort_values("_score", kind="stable").head(_GAMES_REVIEWED)
            for row, seat in zip(losses_first["_row"], losses_first["_seat"], strict=True):
                yield row, game.rebuild(StoredRow(game, self._games.iloc[row])), SEATS.index(seat)

        return worst_turn(games())

    def _games_to_look_at(self, name: str, slip: Slip | None) -> Markup | None:
        own = self._own_games(name)
        if own.empty:
            return None
        wins, losses = list(own["_row"][own["_won"]]), list(own["_row"][own["_lost"]])
        picks = {
            "Its best win": wins[:1],
            "Its worst loss": losses[-1:],
            "Its worst turn": [slip.row] if slip else [],
        }
        items = [
            tag("li", tag("b", f"{title}: "), f"{self._named(row)}.")
            for title in picks
            for row in picks[title]
        ]
        is_main_game = self._event.settings.game == "venables"
        module, example = "vn" if is_main_game else "vn.tirnoval", slip.row if slip else own["_row"].iloc[0]
        code = (
            'import venables as vn\n\ngames = vn.read_results("games.csv")\n'
            f"{module}.replay({module}.recreate(games.iloc[{example}]), review=True)"
        )
        method = f"vn.review(game, nodes={REVIEW_NODES})" if is_main_game else "the replay's review"
        scope = (
            f"Up to {MOST_TURNS} of its turns were judged as by {method}, those of its worst losses first."
        )
        worst = (
            tag("figure", tag("figcaption", slip.words), picture(replace(slip.scene, parts=())))
            if slip
            else None
        )
        return join(
            tag("h2", "Games to look at"),
            tag("ul", *items),
            worst or tag("p", "The review found no turn to criticize."),
            tag("p", scope, " To replay a row, run this in a notebook beside games.csv:", class_="muted"),
            tag("pre", code),
        )


def _fault(fault: Fault) -> Markup:
    return join(tag("p", fault.message, class_="message"), tag("pre", fault.trace) if fault.trace else None)


def _table(headings: tuple[Markup, ...], rows: list[Markup], kind: str) -> Markup:
    table = tag("table", tag("thead", tag("tr", *headings)), tag("tbody", *rows), class_=kind)
    return tag("div", table, class_="scroll")


def _duration(seconds: float) -> str:
    return f"{seconds:,.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
