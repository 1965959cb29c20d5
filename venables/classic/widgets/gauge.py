"""The chances bar. The position is weighed in the background, so a click never waits for it."""

from concurrent.futures import Future, wait

from markupsafe import Markup

from venables.classic.engine.game import Game
from venables.classic.engine.position import Position
from venables.classic.engine.sides import BySide, Side
from venables.classic.kernel import loader
from venables.classic.players.judging import Evaluation
from venables.classic.players.review import evaluation_of
from venables.common.background import in_background
from venables.common.widgets.html import box, tag

# Long enough for most positions, and short enough not to hold up the next click.
_BRIEF_WAIT = 0.04
_POLL_MILLISECONDS = 150


def percent(share: float) -> str:
    """Only what is certain reads 0% or 100%."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.01), 0.99):.0%}"


class Gauge:
    def __init__(self) -> None:
        self._shown: Evaluation | None = None
        self._shown_for: Position | None = None
        self._weighing: tuple[Position, Future[Evaluation]] | None = None

    def delay(self, game: Game) -> int | None:
        """In how many milliseconds `update` is due, if the bar is behind the game."""
        if self._shown_for == game.position:
            return None
        return _POLL_MILLISECONDS if self._weighing else 0

    def update(self, game: Game) -> None:
        position, rules = game.position, game.rules
        if self._shown_for == position:
            return
        if self._weighing is None:
            self._weighing = position, in_background(lambda: evaluation_of(position, rules))
        weighed, future = self._weighing
        if wait([future], _BRIEF_WAIT).done:
            self._weighing, self._shown_for = None, weighed
            self._shown = future.result()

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
