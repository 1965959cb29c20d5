"""A game, phase by phase."""

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.runs import seeds
from venables.common.seats import seating_of
from venables.common.widgets.html import box, button, join, slider
from venables.common.widgets.seats import WithMatch
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.widgets.play import play_from, who_sits_where
from venables.tirnoval.widgets.table import TableController


class ReplayController(TableController, WithMatch):
    label = "Tirnoval replay"

    def __init__(self, game: Game, look: Look, pace: float) -> None:
        super().__init__(look, pace)
        self.put_on_table(game)
        self.shown, self.paused = 0, True

    @property
    def game(self) -> Game:
        earlier = self._game.copy()
        course_of(earlier).rewind(self.shown)
        return earlier

    @property
    def whole_game(self) -> Game:
        return self._game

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

    def on_play_on(self, _: str) -> str | None:
        game = self.game.copy(seed=seeds.resolve(None))
        course_of(game).skip_forced()
        self.paused = True
        return self.open_match(play_from(game, self.look, self.pace))

    def render(self) -> Markup:
        bar = box(
            "bar",
            button("Autoplay" if self.tick_delay() is None else "Pause", "autoplay"),
            slider("Step", "seek", self.shown, len(self.course.steps)),
            self.return_button(),
            button("Play on from here", "play_on"),
        )
        seating = seating_of(self._game)
        return join(
            (
                box("bar heading", who_sits_where(seating.seats, seating.match)) if seating else None,
                bar,
                box(
                    "tirnoval", self.board(), box("aside", self.prompt(), self.story()), data_steers="replay"
                ),
            )
        )
