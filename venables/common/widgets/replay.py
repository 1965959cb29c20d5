"""What the replays of both games do with their parts: the review's pace, playing on, and saving a GIF."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from venables.common import checks
from venables.common.background import BackgroundTask
from venables.common.widgets.controller import Actions, Controller, Part
from venables.common.widgets.controls import Drawer, Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, switch
from venables.common.widgets.match import GuestMatch, MatchController
from venables.common.widgets.playback import Playback

Finding = TypeVar("Finding")


class Review(Generic[Finding]):
    """What `examine` has `found` in each of the `parts` of a game so far. A tick takes a `batch` of them."""

    def __init__(self, parts: Sequence[Any], examine: Callable[[Any], Finding], batch: int) -> None:
        self.parts, self._examine, self._batch = parts, examine, batch
        self.found: list[Finding] = []
        self._examining = BackgroundTask[list[Finding]]()

    def delay(self) -> int | None:
        """In how many milliseconds `advance` is due. None once the review is complete."""
        return None if len(self.found) == len(self.parts) else self._examining.delay or 0

    def advance(self) -> None:
        if batch := self.parts[len(self.found) :][: self._batch]:
            self._examining.start(lambda: list(map(self._examine, batch)))
        if examined := self._examining.finished():
            self.found += examined.result()


class Replay(Controller):
    """Its `game` is the `whole_game` as far as the `playback` has got. Each game adds its board."""

    def __init__(
        self, game: Any, playback: Playback, review: Review[Any], reviewing: object, pace: Pace, files: Files
    ) -> None:
        super().__init__()
        self.whole_game, self.playback, self._review = game, playback, review
        self._reviewing = checks.flag("review", reviewing)
        self._pace, self._files, self._options = pace, files.named("game.gif"), Drawer("Options")
        self.match = GuestMatch(self.show_guest)
        self._export = BackgroundTask[None]()

    def parts(self) -> Sequence[Part]:
        return self.playback, self._pace, self._files, self._options, self.match

    def actions(self) -> Actions:
        return {
            "review": self._toggle_review,
            "next_miss": self._seek_next_miss,
            "play_on": self._play_on,
            "save": self._start_export,
            "tick": self._tick,
        }

    @abstractmethod
    def _misses(self) -> Mapping[int, object]:
        """What the review has found fault with, by the step at which it begins."""

    @abstractmethod
    def _match_from_here(self) -> MatchController[Any]: ...

    @abstractmethod
    def _save_gif(self, path: Path) -> None: ...

    def _toggle_review(self, _: str) -> None:
        self._reviewing = not self._reviewing

    def _seek_next_miss(self, _: str) -> None:
        if misses := list(self._misses()):
            self.playback.seek(next((step for step in misses if step > self.playback.shown), misses[0]))

    def _play_on(self, _: str) -> str | None:
        self.playback.running = False
        return self.match.open(self._match_from_here())

    def _start_export(self, _: str) -> None:
        if not self._export.is_under_way:
            self._export.start(partial(self._save_gif, self._files.path_to_write()))

    def tick_delay(self) -> int | None:
        if self.playback.running:
            return self._pace.milliseconds
        delay = self._review.delay() if self._reviewing else None
        return self._export.delay if delay is None else delay

    def _tick(self, _: str) -> str | None:
        self.playback.advance()
        if self._reviewing:
            self._reviewing = False  # stays so if the review fails
            self._review.advance()
            self._reviewing = True
        if export := self._export.finished():
            export.result()
            return "The animation is saved."
        return None

    def _controls(self, look: Markup, next_miss: str, summary: str = "") -> Markup:
        """The buttons, their drawer and the sliders. `next_miss` labels a button."""
        is_over = self.playback.shown == self.playback.length and self.whole_game.outcome
        bar = box(
            "bar",
            self.playback.buttons(),
            self._pace.select(),
            switch("Review", "review", self._reviewing),
            button(next_miss, "next_miss", enabled=bool(self._misses())),
            box("grow muted summary", summary),
            self._options.button(),
            self.match.return_button(),
            button("Play on from here", "play_on", enabled=not is_over),
        )
        rows, is_saving = [("Look", look)], self._export.is_under_way
        if self._files.can_paint:
            save = button("Saving…" if is_saving else "Save GIF", "save", enabled=not is_saving)
            rows.append(("Animation", join(self._files.name_field(), save)))
        return join(bar, self._options.render(*rows), self.playback.sliders())
