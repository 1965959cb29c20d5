"""One turn of a reviewed game, to be played again."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.sides import Side
from venables.classic.widgets.board import BoardAppearance, MoveInput
from venables.classic.widgets.reviewers import Reviewer, reviewer_for
from venables.classic.widgets.stage import observed, told
from venables.common.widgets.controller import Actions, Controller, Observed, Part
from venables.common.widgets.html import box, button, join, switch, tag


class RetryController(Controller):
    label = "Venables turn"

    def __init__(self, before: Game, better: Sequence[Move], style: Style, sides: Sequence[Side]) -> None:
        super().__init__()
        self._before, self._better, self._sides = before, tuple(better), sides
        self._appearance = BoardAppearance(style)
        self._input = MoveInput(lambda: None if self._reviewer else self.game, self._play)
        self._game, self.showing_line = Game(before.position, rules=before.rules), False
        self._reviewer: Reviewer[Any] | None = None

    @property
    def game(self) -> Game:
        return self._game

    def parts(self) -> Sequence[Part]:
        return (self._input,)

    def actions(self) -> Actions:
        return {"reset": self._reset, "undo": self._undo, "line": self._toggle_line, "tick": self._tick}

    def observed(self) -> Observed:
        return observed(self.game)

    def _reset(self, _: str) -> None:
        self._game, self._reviewer = Game(self._before.position, rules=self._before.rules), None

    def _undo(self, _: str) -> None:
        if self.game.history:
            self.game.undo()
            self._reviewer = None

    def _toggle_line(self, _: str) -> None:
        self.showing_line = not self.showing_line
        if self._rest_of_line() is None:
            self._reset("")

    def _rest_of_line(self) -> tuple[Move, ...] | None:
        made = self.game.moves
        return self._better[len(made) :] if made == self._better[: len(made)] else None

    def _play(self, move: Move) -> None:
        if self.game.play(move).ends_turn:
            self._reviewer = reviewer_for([self.game.history], self.game.rules)

    def tick_delay(self) -> int | None:
        return self._reviewer.delay() if self._reviewer else None

    def _tick(self, _: str) -> None:
        if self._reviewer:
            self._reviewer.advance()

    def render(self) -> Markup:
        game, reviewer = self.game, self._reviewer
        mover = self._appearance.look.shields.of(self._before.position.to_move)
        stage = self._appearance.stage(game, self._sides, playable=reviewer is None)
        if self.showing_line and reviewer is None and (rest := self._rest_of_line()):
            stage.show_line(game, rest)
        bar = box(
            "bar",
            tag("b", f"Find a better turn for {mover}", class_="vn-grow"),
            switch("Show the better line", "line", self.showing_line),
            button("Undo", "undo", enabled=bool(game.history)),
            button("Start again", "reset", enabled=bool(game.history)),
        )
        if reviewer is None:
            task = (
                told(game.history[-1], self._appearance.look)
                if game.history
                else "Play the whole turn on the ICC."
            )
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
