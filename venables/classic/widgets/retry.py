"""One turn of a reviewed game, to be played again."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.sides import Side
from venables.classic.widgets.reviewers import Reviewer, reviewer_for
from venables.classic.widgets.stage import BoardController, told
from venables.common.widgets.html import box, button, join, switch, tag


class RetryController(BoardController):
    label = "Venables turn"

    def __init__(self, before: Game, better: Sequence[Move], style: Style, sides: Sequence[Side]) -> None:
        super().__init__(style)
        self._before, self._better, self._sides = before, tuple(better), sides
        self.showing_line = False
        self.on_reset("")

    def on_reset(self, _: str) -> None:
        self.game = Game(self._before.position, rules=self._before.rules)
        self._reviewer: Reviewer[Any] | None = None

    def on_undo(self, _: str) -> None:
        if self.game.history:
            self.game.undo()
            self._reviewer = None

    def on_line(self, _: str) -> None:
        self.showing_line = not self.showing_line
        if self._rest_of_line() is None:
            self.on_reset("")

    def _rest_of_line(self) -> tuple[Move, ...] | None:
        made = self.game.moves
        return self._better[len(made) :] if made == self._better[: len(made)] else None

    def playable(self) -> bool:
        return self._reviewer is None

    def play(self, move: Move) -> None:
        if self.game.play(move).ends_turn:
            self._reviewer = reviewer_for([self.game.history], self.game.rules)

    def tick_delay(self) -> int | None:
        return self._reviewer.delay() if self._reviewer else None

    def on_tick(self, _: str) -> None:
        if self._reviewer:
            self._reviewer.advance()

    def render(self) -> Markup:
        game, reviewer = self.game, self._reviewer
        mover = self.look.shields.of(self._before.position.to_move)
        stage = self.stage(self._sides, self.look)
        if self.showing_line and self.playable() and (rest := self._rest_of_line()):
            stage.show_line(game, rest)
        bar = box(
            "bar",
            tag("b", f"Find a better turn for {mover}", class_="vn-grow"),
            switch("Show the better line", "line", self.showing_line),
            button("Undo", "undo", enabled=bool(game.history)),
            button("Start again", "reset", enabled=bool(game.history)),
        )
        if reviewer is None:
            task = told(game.history[-1], self.look) if game.history else "Play the whole turn on the ICC."
            note = stage.note(task, tone="task")
        elif not reviewer.found:
            note = stage.note("Weighing your turn…")
        elif reviewer.better_lines():
            note = stage.note(
                reviewer.remark_on_retry(), button("Try again", "reset", primary=True), tone="astray"
            )
        else:
            note = stage.note("✓ ", reviewer.remark_on_retry(), tone="good")
        return join(bar, stage.board(), note)
