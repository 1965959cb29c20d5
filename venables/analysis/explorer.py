"""`vn.explorer`: run a simulation, watch its rates settle, and open its games."""

import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from typing import Any

import pandas as pd
from markupsafe import Markup

from venables.analysis.proportions import running_rates
from venables.classic.drawing.style import Style
from venables.classic.engine.rules import NAMED_VARIANTS, Rules
from venables.classic.engine.seats import two_people
from venables.classic.games import recreate
from venables.classic.kernel import loader
from venables.classic.kernel.levels import LEVELS
from venables.classic.players.lookup import player
from venables.classic.simulation.series import ClassicSeries
from venables.classic.widgets.play import play_from
from venables.classic.widgets.replay import ReplayController
from venables.common import checks
from venables.common.background import in_background
from venables.common.drawing.convergence import convergence_chart
from venables.common.options import resolve_rules
from venables.common.runs import seeds
from venables.common.runs.players import PlayerLike
from venables.common.runs.rows import rows_of
from venables.common.runs.runner import Run
from venables.common.runs.series import Games
from venables.common.tables.columns import DRAW, UNFINISHED
from venables.common.widgets.controller import Actions, Controller, Part
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import DiskFiles
from venables.common.widgets.html import box, button, field, join, picture, select, tag, typed_number
from venables.common.widgets.panel import Panel
from venables.common.widgets.rule_picker import RulePicker, rules_line
from venables.common.words import counted
from venables.errors import VenablesError

_COUNTS = (100, 1_000, 10_000, 100_000, 1_000_000)
_POLL_MILLISECONDS = 200
_HEADINGS = ("Result", "Games", "Rate", "95% interval")
_EXAMPLES = {"first": "A first-side win", "second": "A second-side win", DRAW: "A draw"}


def explorer(
    *,
    players: Sequence[PlayerLike] = ("greedy", "greedy"),
    count: int = 10_000,
    rules: Rules | None = None,
    seed: int | None = None,
) -> "ExplorerPanel":
    """A widget that simulates games while you watch. Its `.games` is the run so far.

    Args:
        players: The first and the second player, each a level's name or a function.
        count: How many games to play, up to a million.
        rules: The variant to start with.
        seed: Decides the openings and the players' choices.

    Example:
        >>> vn.explorer(players=("greedy", "random"), count=1000, seed=1)
        <Venables explorer: run this cell in Jupyter to use it>
    """
    return ExplorerPanel(ExplorerController(players, count, resolve_rules(Rules, rules), seeds.resolve(seed)))


class _Study:
    """One run, played on a background thread."""

    def __init__(self, series: ClassicSeries, count: int) -> None:
        self.series, self.count = series, count
        self.stop = threading.Event()
        self._chunks: list[Games] = []
        self.playing = in_background(self._play)
        self.finished, self.games = False, rows_of(series, [])

    def _play(self) -> None:
        with suppress(CancelledError):
            Run([self.series], self.count, progress=False).play(self._take)

    def _take(self, _: int, games: Games) -> None:
        if self.stop.is_set() and self._chunks:
            raise CancelledError
        self._chunks.append(games)

    def refresh(self) -> None:
        self.finished = self.playing.done()
        self.games = rows_of(self.series, self._chunks.copy())
        self.rates = running_rates(self.games)


class ExplorerController(Controller):
    label = "Venables explorer"

    def __init__(self, players: Sequence[PlayerLike], count: int, rules: Rules, seed: int) -> None:
        super().__init__()
        given = ClassicSeries(players, seed, rules).players
        self._choices = {f"level {name}": player(name) for name in LEVELS}
        self._choices |= {f"given {who.name}": who for who in given if who not in self._choices.values()}
        self.seats = [next(key for key, who in self._choices.items() if who == seated) for seated in given]
        self.count, self._rule_picker = (
            checks.integer("count", count, 1, _COUNTS[-1]),
            RulePicker(rules, NAMED_VARIANTS),
        )
        self.seed_text, self.number_text = str(seed), "0"
        self.study: _Study | None = None
        self._replay: ReplayController | None = None

    def parts(self) -> Sequence[Part]:
        return (self._rule_picker,)

    def actions(self) -> Actions:
        return {
            "seat *": self._choose_player,
            "count": self._choose_count,
            "seed": self._type_seed,
            "number": self._type_number,
            "run": self._run,
            "stop": self._stop,
            "tick": self._tick,
            "open": self._open_replay,
            "return": self._return_to_match,
        }

    def _choose_player(self, seat: str, key: str) -> None:
        self.seats[int(seat)] = key

    def _choose_count(self, value: str) -> None:
        self.count = int(value)

    def _type_seed(self, text: str) -> None:
        self.seed_text = text

    def _type_number(self, text: str) -> None:
        self.number_text = text

    def _run(self, _: str) -> None:
        players = [self._choices[key] for key in self.seats]
        series = ClassicSeries(players, typed_number(self.seed_text), self._rule_picker.confirmed())
        self._stop("")
        self.study = _Study(series, self.count)

    def _stop(self, _: str) -> None:
        if self.study:
            self.study.stop.set()

    def tick_delay(self) -> int | None:
        return _POLL_MILLISECONDS if self.study and not self.study.finished else None

    def _tick(self, _: str) -> None:
        if self.study:
            self.study.refresh()
            if self.study.finished:
                self.study.playing.result()

    def games(self) -> pd.DataFrame:
        if not self.study:
            raise VenablesError("There are no games yet. Press Run first.")
        return self.study.games

    def _open_replay(self, value: str) -> None:
        games, self.number_text = self.games(), value or self.number_text
        number = checks.integer("The game's number", typed_number(self.number_text), 0, len(games) - 1)
        row = games.iloc[number]
        play_on = partial(play_from, players=self._choices.values())
        replay = ReplayController(recreate(row), Style(), Pace(), DiskFiles(), play_on, heading=_heading(row))
        replay.match.kept = self._replay.match.kept if self._replay else None
        self.guest = self._replay = replay

    def _return_to_match(self, _: str) -> None:
        if self._replay:
            self.guest = self._replay
            self._replay.guest = self._replay.match.kept

    def render(self) -> Markup:
        names, study = {key: who.name for key, who in self._choices.items()}, self.study
        counts = {str(count): f"{count:,}" for count in sorted({*_COUNTS, self.count})}
        running = bool(study and not study.finished)
        who = box(
            "bar",
            select("First", "seat 0", names, self.seats[0]),
            select("Second", "seat 1", names, self.seats[1]),
            select("Games", "count", counts, str(self.count)),
            box("grow short", field("Seed", "seed", self.seed_text)),
            button("Stop", "stop", enabled=running),
            button("Run", "run", primary=True),
        )
        top = join(who, box("bar", self._rule_picker.render()))
        if not study or study.games.empty:
            waiting = loader.compiling_note() or "Playing…"
            words = waiting if running else "Choose players and rules, then press Run."
            blank = picture(convergence_chart({}, self.count))
            return join(top, box("study", blank, tag("div", words, role="status")))
        curves = {
            str(result): list(part[["total", "rate", "low", "high"]].itertuples(index=False, name=None))
            for result, part in study.rates.groupby("result", sort=False)
        }
        chart = picture(convergence_chart(curves, study.count))
        return join(top, box("study", chart, _table(study)), self._opener(study.games))

    def _opener(self, games: pd.DataFrame) -> Markup:
        examples = {"Shortest": games["moves"].idxmin(), "Longest": games["moves"].idxmax()}
        for result, label in _EXAMPLES.items():
            if (found := games["result"] == result).any():
                examples[label] = found.idxmax()
        return box(
            "bar short",
            field("Game number", "number", self.number_text),
            button("Replay", "open"),
            self._replay.match.return_button() if self._replay else None,
            box("grow"),
            *(button(label, "open", str(number)) for label, number in examples.items()),
        )


class ExplorerPanel(Panel):
    def __init__(self, controller: ExplorerController) -> None:
        super().__init__(controller)
        self._controller = controller

    @property
    def games(self) -> pd.DataFrame:
        """The rows of the latest run, as `simulate` gives them."""
        return self._controller.games().copy()


def _heading(row: "pd.Series[Any]") -> str:
    """Which game a row is, who had which side, and how it ended."""
    sides = {seat.side: f"{seat.shield} ({row[f'{seat.side}_player']})" for seat in two_people().seats}
    endings = {side: f"{who} wins {counted(row['points'], 'point')}" for side, who in sides.items()}
    ending = {**endings, DRAW: "Drawn", UNFINISHED: "Cut off unfinished"}[row["result"]]
    return (
        f"Game {row['game']} of seed {row['seed']}: {sides['first']} goes first, "
        f"and {sides['second']} second. {ending} after {counted(row['turns'], 'turn')}."
    )


def _table(study: _Study) -> Markup:
    total, (first, second) = len(study.games), study.series.players
    labels = {"first": f"first ({first.name})", "second": f"second ({second.name})"}
    rows = [tag("tr", *(tag("th", name, scope="col") for name in _HEADINGS))]
    for row in study.rates[study.rates["total"] == total].to_dict("records"):
        label = labels.get(row["result"], row["result"])
        interval = f"{100 * row['low']:.1f}–{row['high']:.1%}"
        cells = label, f"{row['games']:,}", f"{row['rate']:.1%}", interval
        rows.append(tag("tr", *(tag("td", cell) for cell in cells)))
    caption = tag(
        "caption",
        f"{total:,} of {study.count:,} games, seed {study.series.seed}",
        rules_line(study.series.rules),
    )
    return tag("table", caption, tag("tbody", *rows))
