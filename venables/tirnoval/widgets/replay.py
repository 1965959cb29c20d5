"""`tirnoval.replay`: a game, phase by phase."""

import os

from markupsafe import Markup

from venables.classic.drawing.style import Style, checked_style
from venables.common import checks
from venables.common.files.paths import PathLike
from venables.common.runs import seeds
from venables.common.widgets.controls import DEFAULT_PACE, checked_pace
from venables.common.widgets.html import box, button, join, slider
from venables.common.widgets.panel import Panel
from venables.tirnoval.engine.game import Game, course_of, load
from venables.tirnoval.widgets.play import PlayController
from venables.tirnoval.widgets.table import TableController


def replay(
    game: Game | PathLike, *, pace: float = DEFAULT_PACE, palette: str = "standard", letters: bool = True
) -> Panel:
    """A widget that steps through a game, or a saved game's file, phase by phase."""
    game = load(game) if isinstance(game, str | os.PathLike) else checks.instance("game", game, Game).copy()
    return Panel(ReplayController(game, checked_style(palette, letters), checked_pace(pace)))


class ReplayController(TableController):
    label = "Tirnoval replay"

    def __init__(self, game: Game, style: Style, pace: float) -> None:
        super().__init__(style, pace)
        self.lay(game)
        self.shown, self.paused = 0, True

    def is_live(self) -> bool:
        return False

    def on_seek(self, value: str) -> None:
        self.shown, self.paused = max(0, min(int(value), len(self.course.steps))), True

    def on_step(self, value: str) -> None:
        self.on_seek(str(self.shown + (1 if value.split()[-1] in ("right", "down") else -1)))

    def on_autoplay(self, _: str) -> None:
        if self.shown == len(self.course.steps):
            self.shown, self.paused = 0, True
        self.paused = not self.paused

    def on_play_on(self, _: str) -> None:
        game = self.game.copy(seed=seeds.resolve(None))
        course_of(game).rewind(self.shown)
        course_of(game).skip_forced()
        self.paused, self.guest = True, PlayController(game, {}, self.style, self.pace)

    def render(self) -> Markup:
        bar = box(
            "bar",
            button("Autoplay" if self.tick_delay() is None else "Pause", "autoplay"),
            slider("Step", "seek", self.shown, len(self.course.steps)),
            button("Play on from here", "play_on"),
        )
        return join(
            (
                bar,
                box(
                    "tirnoval", self.board(), box("aside", self.prompt(), self.story()), data_steers="replay"
                ),
            )
        )
