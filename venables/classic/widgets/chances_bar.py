"""The chances bar: between people, or on request between masters."""

from functools import partial

from markupsafe import Markup

from venables.classic.coach.chances import chances
from venables.classic.drawing.shields import TEAM_COLORS
from venables.classic.engine.game import Game
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import BySide, Side
from venables.classic.kernel import loader
from venables.classic.master.evaluation import Evaluation
from venables.classic.master.verdicts import evaluation_of
from venables.classic.players.refusals import master_plays
from venables.common.background import BackgroundTask
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, switch, tag
from venables.common.words import percent

_LEAST_DRAW_SHOWN = 0.05
_DRAW_COLOR = "#c9ced6"


class ChancesBar(Part):
    """`master` weighs a position in the background, so a click never waits for it."""

    def __init__(self) -> None:
        self._is_masters = False
        self._shown: Evaluation | None = None
        self._shown_for: Position | None = None
        self._weighing = BackgroundTask[Evaluation]()
        self._weighed: Position | None = None

    def actions(self) -> Actions:
        return {"master": self._toggle_master}

    def _toggle_master(self, _: str) -> None:
        self._is_masters = not self._is_masters and loader.is_available()

    def delay(self, game: Game) -> int | None:
        """In how many milliseconds `update` is due, if the bar is behind the game."""
        return (
            self._weighing.delay or 0
            if self._asks_master(game) and self._shown_for != game.position
            else None
        )

    def update(self, game: Game) -> None:
        if self.delay(game) is None:
            return
        if not self._weighing.is_under_way:
            self._weighed = game.position
            self._weighing.start(partial(evaluation_of, game.position, game.rules))
        if weighing := self._weighing.finished():
            self._shown_for = self._weighed  # first, so that a failure is not tried again and again
            self._shown = weighing.result()

    def masters_switch(self, rules: Rules) -> Markup | None:
        is_offered = loader.is_available() and master_plays(rules)
        return switch("Chances between masters", "master", self._is_masters) if is_offered else None

    def _asks_master(self, game: Game) -> bool:
        return self._is_masters and master_plays(game.rules)

    def render(self, game: Game, names: BySide[str], left: Side) -> Markup:
        """Until `master` has weighed the next position, it shows the last one faintly."""
        if not self._asks_master(game):
            win, loss, draw = chances(game.position, game.rules)
            wins, is_proven = BySide(loss, loss).having(game.position.to_move, win), False
        elif self._shown:
            wins, draw, is_proven = (
                BySide(self._shown.first, self._shown.second),
                self._shown.draw,
                self._shown.proven,
            )
        else:
            return box("chances muted", loader.compiling_note() or "Weighing the chances…")
        shares = (wins.of(left), draw, wins.of(left.other))
        colors = (TEAM_COLORS[names.of(left)][0], _DRAW_COLOR, TEAM_COLORS[names.of(left.other)][0])
        parts = (
            tag("i", style=f"flex-grow:{share:.3f};background:{color}")
            for share, color in zip(shares, colors, strict=True)
        )
        middle = "proven" if is_proven else ""
        if draw >= _LEAST_DRAW_SHOWN:
            middle = f"{middle} draw {percent(draw)}"
        return box(
            "chances" if self.delay(game) is None else "chances stale",
            tag("span", f"{names.of(left)} {percent(wins.of(left))}"),
            box("gauge", *parts, aria_hidden="true"),
            tag("span", f"{percent(wins.of(left.other))} {names.of(left.other)}"),
            tag("span", middle, class_="vn-muted") if middle else None,
            role="group",
            aria_label="Winning chances",
        )
