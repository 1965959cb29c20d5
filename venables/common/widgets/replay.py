"""What the replays of both games do with their parts: ticking, playing on, and saving a GIF."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Generic

from markupsafe import Markup

from venables.common.background import BackgroundTask
from venables.common.seats import G
from venables.common.widgets.controller import Actions, Controller, Part
from venables.common.widgets.controls import Menu, Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, narrow_only, row, wide_only
from venables.common.widgets.match import GuestMatch, MatchController
from venables.common.widgets.playback import Playback
from venables.common.widgets.review import Review


class Replay(Controller, Generic[G]):
    """Its `game` is the `whole_game` as far as the `playback` has got. Each game adds its board."""

    def __init__(self, game: G, playback: Playback, review: Review, pace: Pace, files: Files) -> None:
        super().__init__()
        self.whole_game, self.playback, self._review = game, playback, review
        self._pace, self._files, self._menu = pace, files.named("game.gif"), Menu()
        self.match = GuestMatch[G](self.show_guest)
        self._export = BackgroundTask[None]()

    def parts(self) -> Sequence[Part]:
        return self.playback, self._review, self._pace, self._files, self._menu, self.match

    def actions(self) -> Actions:
        return {
            "play_on": self._play_on,
            "save": self._start_export,
            "tick": self._tick,
        }

    @abstractmethod
    def _match_from_here(self) -> MatchController[G]: ...

    @abstractmethod
    def _save_gif(self, path: Path) -> None: ...

    def _play_on(self, _: str) -> str | None:
        self.playback.running = False
        return self.match.open(self._match_from_here())

    def _start_export(self, _: str) -> None:
        if not self._export.is_under_way:
            self._export.start(partial(self._save_gif, self._files.path_to_write()))

    def tick_delay(self) -> int | None:
        if self.playback.running:
            return self._pace.milliseconds
        delay = self._review.delay()
        return self._export.delay if delay is None else delay

    def _tick(self, _: str) -> str | None:
        self.playback.advance()
        self._review.advance()
        if export := self._export.finished():
            export.result()
            return "The animation is saved."
        return None

    def _controls(self, look: Markup, judging: Markup | None = None) -> Markup:
        """The buttons, the menu and the sliders. `look` and `judging` are the game's own options."""
        is_over = self.playback.shown == self.playback.length and self.whole_game.outcome
        playing = join(
            self.match.return_button(), button("Play on from here", "play_on", enabled=not is_over)
        )
        bar = box(
            "bar playback",
            self.playback.buttons(),
            wide_only(self._review.switch()),
            self._review.next_slip_button(),
            box("grow"),
            wide_only(playing),
            self._menu.button(),
        )
        choices, is_saving = join(judging, self._review.focus_switch()), self._export.is_under_way
        save = button("Saving…" if is_saving else "Save GIF", "save", enabled=not is_saving)
        menu = self._menu.render(
            narrow_only(row("", self._review.switch(), playing)),
            row("Review", choices) if choices else None,
            row("Look", look, self._pace.select()),
            row("Animation", self._files.name_field(), save) if self._files.can_paint else None,
        )
        return join(bar, menu, self.playback.sliders())
