"""How much of a finished game is on show: stepping, the sliders and autoplay."""

from bisect import bisect_left

from markupsafe import Markup

from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, slider, wide_only


class Playback(Part):
    """`turn_ends` are the steps that have been made after each turn, from turn 0. `noun` names a step."""

    def __init__(self, turn_ends: list[int], noun: str) -> None:
        self.turn_ends, self._noun = turn_ends, noun
        self.shown, self.length = 0, turn_ends[-1]
        self.running = False

    def seek(self, step: int) -> None:
        self.shown, self.running = max(0, min(step, self.length)), False

    def advance(self) -> None:
        if self.running:
            self.shown += 1
            self.running = self.shown < self.length

    def actions(self) -> Actions:
        return {
            "seek": lambda step: self.seek(int(step)),
            "seek_turn": lambda turn: self.seek(self.turn_ends[int(turn)]),
            "step": self._step,
            "autoplay": self._toggle_autoplay,
        }

    def _step(self, value: str) -> None:
        """Left and right go by step, up and down by turn."""
        earlier = [end for end in self.turn_ends if end < self.shown] or [0]
        later = [end for end in self.turn_ends if end > self.shown] or [self.shown]
        stops = {"left": self.shown - 1, "right": self.shown + 1, "up": earlier[-1], "down": later[0]}
        self.seek(stops[value.split()[-1]])

    def _toggle_autoplay(self, _: str) -> None:
        if self.shown == self.length:
            self.shown = 0
        self.running = not self.running and self.length > 0

    def buttons(self) -> Markup:
        return join(
            button("◀", "step", "left", aria_label=f"Previous {self._noun}", enabled=self.shown > 0),
            button("Pause" if self.running else "Autoplay", "autoplay"),
            button("▶", "step", "right", aria_label=f"Next {self._noun}", enabled=self.shown < self.length),
        )

    def sliders(self) -> Markup:
        steps = slider(self._noun.capitalize(), "seek", self.shown, self.length)
        turns = slider("Turn", "seek_turn", bisect_left(self.turn_ends, self.shown), len(self.turn_ends) - 1)
        return box("bar", wide_only(steps), turns)
