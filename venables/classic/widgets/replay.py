"""A game move by move, with a review of its turns."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from venables.classic.drawing.material import material_chart
from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, first_moves, split_turns, turn_ends
from venables.classic.engine.icc import Move
from venables.classic.engine.seats import sides_of
from venables.classic.engine.sides import SIDES
from venables.classic.players.lookup import Player
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.play import PlayController, play_from
from venables.classic.widgets.retry import RetryController
from venables.classic.widgets.reviewers import Reviewer, reviewer_for
from venables.classic.widgets.stage import Stage, observed, told
from venables.common.seats import seating_of
from venables.common.widgets.controller import Actions, Observed, Part
from venables.common.widgets.controls import DEFAULT_PACE, Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, picture, tag
from venables.common.widgets.playback import Playback
from venables.common.widgets.replay import Replay


class ReplayController(Replay):
    label = "Venables replay"
    _review: Reviewer[Any]

    def __init__(
        self,
        game: Game,
        style: Style,
        pace: Pace,
        files: Files,
        *,
        reviewing: object = False,
        heading: str = "",
        players: Sequence[Player] = (),
    ) -> None:
        """`heading` says which game it is, and `players` are offered to whoever plays on."""
        seating = self._seating = seating_of(game)
        self._turns = split_turns(game.history)
        review = reviewer_for(self._turns, game.rules)
        super().__init__(game.copy(), Playback(turn_ends(game), "move"), review, reviewing, pace, files)
        self._appearance = BoardAppearance(seated_style(style, seating))
        self._heading, self._players, self._sides = heading, players, sides_of(seating) if seating else SIDES
        positions = (game.start, *(result.after for result in game.history))
        self._material = [(len(position.pieces.first), len(position.pieces.second)) for position in positions]

    @property
    def game(self) -> Game:
        return first_moves(self.whole_game, self.playback.shown)

    def parts(self) -> Sequence[Part]:
        return *super().parts(), self._appearance

    def actions(self) -> Actions:
        return {**super().actions(), "retry": self._retry}

    def observed(self) -> Observed:
        return observed(self.game)

    def _misses(self) -> dict[int, tuple[Move, ...]]:
        found = self._review.better_lines() if self._reviewing else {}
        return {self.playback.turn_ends[turn]: better for turn, better in found.items()}

    def _match_from_here(self) -> PlayController:
        return play_from(self.game, self._appearance.look, self._files, self._players)

    def _save_gif(self, path: Path) -> None:
        from venables.classic.drawing.animation import save_gif  # matplotlib, which replaying does without

        save_gif(self.whole_game, path, self._appearance.look, DEFAULT_PACE)

    def _retry(self, _: str) -> None:
        if better := self._misses().get(self.playback.shown):
            self.playback.running = False
            self.guest = RetryController(self.game, better, self._appearance.look, self._sides)

    def render(self) -> Markup:
        game, misses, names = self.game, self._misses(), self._appearance.look.shields
        better = misses.get(self.playback.shown)
        then = self._seating and self._seating.during(max(self.playback.shown - 1, 0))
        stage = self._appearance.stage(
            game, self._sides, playable=False, arrows=not better, notes=short_names(then)
        )
        if better:
            stage.show_line(game, better)
        heading = box("bar heading", self._heading) if self._heading else None
        bar = self._controls(
            self._appearance.all_switches(),
            self._review.next_label,
            self._review.summary() if self._reviewing else "",
        )
        scene = self._review.chart(names, self._turns_gone()) if self._reviewing else None
        chart = box(
            "chart", picture(scene or material_chart(self._material, names, self.playback.shown, misses))
        )
        board = stage.board(steers="replay")
        below = box("below", self._note(stage, game, bool(better)), chart)
        return join(heading, bar, board, below)

    def _turns_gone(self) -> float:
        """With a share of the one under way."""
        whole = bisect_right(self.playback.turn_ends, self.playback.shown) - 1
        if whole == len(self._turns):
            return whole
        return whole + (self.playback.shown - self.playback.turn_ends[whole]) / len(self._turns[whole])

    def _remark(self, turn: int) -> Markup | None:
        if not self._reviewing or not 0 <= turn < len(self._review.found):
            return None
        called = captions(self._appearance.look, self._seating, self.playback.turn_ends[turn + 1] - 1)
        return self._review.remark(turn, called.shields.of(self._turns[turn][0].side))

    def _note(self, stage: Stage, game: Game, shows_better_line: bool) -> Markup:
        called = captions(self._appearance.look, self._seating, self.playback.shown - 1)
        if shows_better_line:
            remark = self._remark(self.playback.turn_ends.index(self.playback.shown))
            again = button("Try this turn again", "retry", primary=True)
            return stage.note(remark, "The board shows a better line. ", again, tone="astray")
        if game.history:
            has_ended = self.playback.shown in self.playback.turn_ends and self._review.judges_every_turn
            remark = (
                self._remark(self.playback.turn_ends.index(self.playback.shown) - 1) if has_ended else None
            )
            return stage.note(tag("p", told(game.history[-1], called)), remark)
        return stage.note(
            "The start. Drag a slider, or use the arrow keys: left and right by move, up and down by turn."
        )
