"""The chances bar. The position is weighed in the background, so a click never waits for it."""

from functools import partial

from markupsafe import Markup

from venables.classic.engine.game import Game
from venables.classic.engine.position import Position
from venables.classic.engine.sides import BySide, Side
from venables.classic.kernel import loader
from venables.classic.players.judging import Evaluation
from venables.classic.players.review import evaluation_of
from venables.common.background import BackgroundTask
from venables.common.widgets.html import box, tag


def percent(share: float) -> str:
    """Only what is certain reads 0% or 100%."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.01), 0.99):.0%}"


class Gauge:
    def __init__(self) -> None:
        self._shown: Evaluation | None = None
        self._shown_for: Position | None = None
        self._weighing = BackgroundTask[Evaluation]()
        self._weighed: Position | None = None

    def delay(self, game: Game) -> int | None:
        """In how many milliseconds `update` is due, if the bar is behind the game."""
        return None if self._shown_for == game.position else self._weighing.delay or 0

    def update(self, game: Game) -> None:
        if self._shown_for == game.position:
            return
        if not self._weighing.is_under_way:
            self._weighed = game.position
            self._weighing.start(partial(evaluation_of, game.position, game.rules))
        if weighing := self._weighing.finished():
            self._shown_for = self._weighed  # first, so that a failure is not tried again and again
            self._shown = weighing.result()

    def bar(self, game: Game, names: BySide[str], left: Side) -> Markup:
        """Until the next position is weighed, it shows the last one faintly."""
        if self._shown is None:
            return box("chances muted", loader.compiling_note() or "Weighing the chances…")
        chances = BySide(self._shown.first, self._shown.second)
        shares = {left: chances.of(left), "draw": self._shown.draw, left.other: chances.of(left.other)}
        parts = (
            tag("i", class_=f"vn-for-{part}", style=f"flex-grow:{share:.3f}")
            for part, share in shares.items()
        )
        middle = "proven" if self._shown.proven else ""
        if self._shown.draw >= 0.05:
            middle = f"{middle} draw {percent(self._shown.draw)}"
        return box(
            "chances" if self._shown_for == game.position else "chances stale",
            tag("span", f"{names.of(left)} {percent(chances.of(left))}"),
            box("gauge", *parts, aria_hidden="true"),
            tag("span", f"{percent(chances.of(left.other))} {names.of(left.other)}"),
            tag("span", middle, class_="vn-muted") if middle else None,
            role="group",
            aria_label="Winning chances",
        )
