"""What the replays of both games share: stepping, autoplay, the review's pace, and saving a GIF."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from markupsafe import Markup

from venables.common import checks
from venables.common.background import Errand
from venables.common.widgets.controls import WithDrawer, WithFile, WithLook, WithPace
from venables.common.widgets.html import box, button, drawer, join, slider, switch
from venables.common.widgets.seats import WithMatch, WithSeats

Finding = TypeVar("Finding")


class Review(Generic[Finding]):
    """What `examine` has `found` in each of the `parts` of a game so far. A tick takes a `batch` of them."""

    def __init__(self, parts: Sequence[Any], examine: Callable[[Any], Finding], batch: int) -> None:
        self.parts, self._examine, self._batch = parts, examine, batch
        self.found: list[Finding] = []
        self._examining = Errand[list[Finding]]()

    def delay(self) -> int | None:
        """In how many milliseconds `advance` is due. None once the review is complete."""
        return None if len(self.found) == len(self.parts) else self._examining.delay or 0

    def advance(self) -> None:
        if batch := self.parts[len(self.found) :][: self._batch]:
            self._examining.start(lambda: list(map(self._examine, batch)))
        if examined := self._examining.finished():
            self.found += examined.result()


class Replay(WithDrawer, WithFile, WithMatch, WithLook, WithPace):
    """It has `shown` so many steps of the `whole_game`, and its `game` ends there.

    `turn_ends` are the steps that have been made after each turn, from turn 0.
    """

    file_name = "game.gif"
    step_noun: str
    running = reviewing = False

    def open_replay(self, game: Any, turn_ends: list[int], review: Review[Any]) -> None:
        self.whole_game, self.turn_ends, self.review = game, turn_ends, review
        self.shown, self.length = 0, turn_ends[-1]
        self._export = Errand[None]()

    @abstractmethod
    def misses(self) -> Mapping[int, object]:
        """What the review has found fault with, by the step at which it begins."""

    @abstractmethod
    def match_from_here(self) -> WithSeats[Any]: ...

    @abstractmethod
    def save_gif(self, path: Path) -> None: ...

    def with_review(self, is_on: object) -> Self:
        self.reviewing = checks.flag("review", is_on)
        return self

    def _seek(self, step: int) -> None:
        self.shown, self.running = max(0, min(step, self.length)), False

    def on_seek(self, value: str) -> None:
        self._seek(int(value))

    def on_seek_turn(self, value: str) -> None:
        self._seek(self.turn_ends[int(value)])

    def on_step(self, value: str) -> None:
        """Left and right go by step, up and down by turn."""
        earlier = [end for end in self.turn_ends if end < self.shown] or [0]
        later = [end for end in self.turn_ends if end > self.shown] or [self.shown]
        stops = {"left": self.shown - 1, "right": self.shown + 1, "up": earlier[-1], "down": later[0]}
        self._seek(stops[value.split()[-1]])

    def on_autoplay(self, _: str) -> None:
        if self.shown == self.length:
            self.shown = 0
        self.running = not self.running and self.length > 0

    def on_review(self, _: str) -> None:
        self.reviewing = not self.reviewing

    def on_next_miss(self, _: str) -> None:
        if misses := list(self.misses()):
            self._seek(next((step for step in misses if step > self.shown), misses[0]))

    def on_play_on(self, _: str) -> str | None:
        self.running = False
        return self.open_match(self.match_from_here())

    def on_save(self, _: str) -> None:
        if not self._export.is_under_way:
            self._export.start(partial(self.save_gif, self.path_to_write()))

    def tick_delay(self) -> int | None:
        if self.running:
            return self.pace_milliseconds
        delay = self.review.delay() if self.reviewing else None
        return self._export.delay if delay is None else delay

    def on_tick(self, _: str) -> str | None:
        if self.running:
            self.shown += 1
            self.running = self.shown < self.length
        if self.reviewing:
            self.reviewing = False  # stays so if the review fails
            self.review.advance()
            self.reviewing = True
        if export := self._export.finished():
            export.result()
            return "The animation is saved."
        return None

    def replay_bar(self, next_miss: str, summary: str = "") -> Markup:
        """The buttons, their drawer and the sliders. `next_miss` labels a button."""
        noun, is_saving = self.step_noun, self._export.is_under_way
        is_over = self.shown == self.length and self.whole_game.outcome
        bar = box(
            "bar",
            button("◀", "step", "left", aria_label=f"Previous {noun}", enabled=self.shown > 0),
            button("Pause" if self.running else "Autoplay", "autoplay"),
            button("▶", "step", "right", aria_label=f"Next {noun}", enabled=self.shown < self.length),
            self.pace_select(),
            switch("Review", "review", self.reviewing),
            button(next_miss, "next_miss", enabled=bool(self.misses())),
            box("grow muted summary", summary),
            self.drawer_button("Options"),
            self.return_button(),
            button("Play on from here", "play_on", enabled=not is_over),
        )
        rows = [("Look", self.look_switches())]
        if not self.exchange or self.exchange.can_paint:
            save = button("Saving…" if is_saving else "Save GIF", "save", enabled=not is_saving)
            rows.append(("Animation", join(self.file_field(), save)))
        steps = slider(noun.capitalize(), "seek", self.shown, self.length)
        turns = slider("Turn", "seek_turn", bisect_left(self.turn_ends, self.shown), len(self.turn_ends) - 1)
        return join(bar, drawer(self.drawer_is_open, "Options", *rows), box("bar", steps, turns))
