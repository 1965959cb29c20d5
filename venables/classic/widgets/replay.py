"""A game move by move, with a review of its turns."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from markupsafe import Markup

from venables.classic.drawing.material import material_chart
from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import BOTH
from venables.classic.engine.game import Game, first_moves, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.seats import sides_of
from venables.classic.engine.sides import Side
from venables.classic.players.lookup import Player
from venables.classic.widgets.play import play_from
from venables.classic.widgets.retry import RetryController
from venables.classic.widgets.reviewers import reviewer_for
from venables.classic.widgets.stage import BoardController, Stage, told
from venables.common.seats import seating_of
from venables.common.widgets.controls import WithDrawer, WithPace
from venables.common.widgets.exporting import WithGif
from venables.common.widgets.html import box, button, drawer, join, picture, slider, switch, tag
from venables.common.widgets.seats import WithMatch


class ReplayController(BoardController, WithDrawer, WithGif, WithMatch, WithPace):
    label = "Venables replay"

    def __init__(self, game: Game, style: Style, heading: str = "", players: Sequence[Player] = ()) -> None:
        """`heading` says which game it is, and `players` are offered to whoever plays on."""
        self._seating, self._heading, self._players = seating_of(game), heading, players
        super().__init__(seated_style(style, self._seating))
        self._whole, self._history = game.copy(), game.history
        self._turns = split_turns(self._history)
        # How many moves have been made after each turn, from turn 0.
        self._turn_ends = [0, *accumulate(map(len, self._turns))]
        positions = (game.start, *(result.after for result in self._history))
        self._material = [(len(position.pieces.first), len(position.pieces.second)) for position in positions]
        self._reviewer = reviewer_for(self._turns, game.rules)
        self.shown = 0
        self.running = self.reviewing = False

    @property
    def game(self) -> Game:
        return first_moves(self._whole, self.shown)

    @property
    def whole_game(self) -> Game:
        return self._whole

    def playable(self) -> bool:
        return False

    def _seek(self, move: int) -> None:
        self.shown, self.running = max(0, min(move, len(self._history))), False

    def on_seek(self, value: str) -> None:
        self._seek(int(value))

    def on_seek_turn(self, value: str) -> None:
        self._seek(self._turn_ends[int(value)])

    def on_step(self, value: str) -> None:
        """Left and right go by move, up and down by turn."""
        earlier = [end for end in self._turn_ends if end < self.shown] or [0]
        later = [end for end in self._turn_ends if end > self.shown] or [self.shown]
        stops = {"left": self.shown - 1, "right": self.shown + 1, "up": earlier[-1], "down": later[0]}
        self._seek(stops[value.split()[-1]])

    def on_autoplay(self, _: str) -> None:
        if self.shown == len(self._history):
            self.shown = 0
        self.running = not self.running and bool(self._history)

    def on_review(self, _: str) -> None:
        self.reviewing = not self.reviewing

    def on_next_miss(self, _: str) -> None:
        if misses := list(self._misses()):
            self._seek(next((start for start in misses if start > self.shown), misses[0]))

    def on_play_on(self, _: str) -> str | None:
        self.running = False
        return self.open_match(play_from(self.game, self.look, self._players))

    def save_gif(self, path: Path) -> None:
        from venables.classic.drawing.animation import save_gif  # matplotlib, which replaying does without

        save_gif(self._whole, path, palette=self.look.palette, letters=self.look.letters)

    def on_retry(self, _: str) -> None:
        if better := self._misses().get(self.shown):
            self.running = False
            self.guest = RetryController(self.game, better, self.look, self._sides())

    def _sides(self) -> Sequence[Side]:
        return sides_of(self._seating) if self._seating else BOTH

    def tick_delay(self) -> int | None:
        if self.running:
            return self.pace_milliseconds
        if self.reviewing and (delay := self._reviewer.delay()) is not None:
            return delay
        return self.export_delay()

    def on_tick(self, _: str) -> str | None:
        if self.running:
            self.shown += 1
            self.running = self.shown < len(self._history)
        if self.reviewing:
            self.reviewing = False  # stays so if the review fails
            self._reviewer.advance()
            self.reviewing = True
        return self.export_notice()

    def _misses(self) -> dict[int, tuple[Move, ...]]:
        """The better line, by the number of moves made when its turn begins."""
        found = self._reviewer.better_lines() if self.reviewing else {}
        return {self._turn_ends[turn]: better for turn, better in found.items()}

    def render(self) -> Markup:
        game, misses = self.game, self._misses()
        better = misses.get(self.shown)
        stage = self.stage(self._sides(), self.look, arrows=not better, notes=short_names(self._seating))
        if better:
            stage.show_line(game, better)
        top = box(
            "bar",
            button("◀", "step", "left", aria_label="Previous move", enabled=self.shown > 0),
            button("Pause" if self.running else "Autoplay", "autoplay"),
            button("▶", "step", "right", aria_label="Next move", enabled=self.shown < len(self._history)),
            self.pace_select(),
            switch("Review", "review", self.reviewing),
            button(self._reviewer.next_label, "next_miss", enabled=bool(misses)),
            box("grow muted summary", self._reviewer.summary() if self.reviewing else ""),
            self.drawer_button("Options"),
            self.return_button(),
            button("Play on from here", "play_on", enabled=not game.outcome),
        )
        look = join((self.trails_switch(), self.look_switches()))
        options = drawer(self.drawer_is_open, "Options", ("Look", look), *self.gif_rows())
        turn = bisect_right(self._turn_ends, self.shown - 1)
        sliders = box(
            "bar",
            slider("Move", "seek", self.shown, len(self._history)),
            slider("Turn", "seek_turn", turn, len(self._turns)),
        )
        scene = self._reviewer.chart(self.look.shields, self._turns_gone()) if self.reviewing else None
        chart = box(
            "chart", picture(scene or material_chart(self._material, self.look.shields, self.shown, misses))
        )
        board = stage.board(steers="replay")
        heading = box("bar heading", self._heading) if self._heading else None
        return join(
            (
                heading,
                top,
                options,
                sliders,
                board,
                box("below", self._note(stage, game, bool(better)), chart),
            )
        )

    def _turns_gone(self) -> float:
        """With a share of the one under way."""
        whole = bisect_right(self._turn_ends, self.shown) - 1
        if whole == len(self._turns):
            return whole
        return whole + (self.shown - self._turn_ends[whole]) / len(self._turns[whole])

    def _remark(self, turn: int, called: Style) -> Markup | None:
        if not self.reviewing or not 0 <= turn < self._reviewer.done:
            return None
        return self._reviewer.remark(turn, called.shields.of(self._turns[turn][0].side))

    def _note(self, stage: Stage, game: Game, shows_better_line: bool) -> Markup:
        called = captions(self.look, self._seating)
        if shows_better_line:
            remark = self._remark(self._turn_ends.index(self.shown), called)
            again = button("Try this turn again", "retry", primary=True)
            return stage.note(remark, "The board shows a better line. ", again, tone="astray")
        if game.history:
            has_ended = self.shown in self._turn_ends and self._reviewer.judges_every_turn
            remark = self._remark(self._turn_ends.index(self.shown) - 1, called) if has_ended else None
            return stage.note(tag("p", told(game.history[-1], called)), remark)
        return stage.note(
            "The start. Drag a slider, or use the arrow keys: left and right by move, up and down by turn."
        )
