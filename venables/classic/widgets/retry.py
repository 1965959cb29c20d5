"""One turn of a reviewed game, to be played again."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.sides import Side
from venables.classic.widgets.board import BoardAppearance, MoveInput
from venables.classic.widgets.judge import JudgeChoice
from venables.classic.widgets.slips import JudgedTurn
from venables.classic.widgets.stage import Stage, observed, told
from venables.common.background import BackgroundTask
from venables.common.judgement import Judgement
from venables.common.widgets.controller import Actions, Controller, Observed, Part
from venables.common.widgets.html import box, button, join, switch, tag


class RetryController(Controller):
    """The new turn has the same judge as the one that was marked."""

    label = "Venables turn"

    def __init__(self, marked: JudgedTurn, judge: JudgeChoice, style: Style, sides: Sequence[Side]) -> None:
        super().__init__()
        self._better, self._judge, self._sides = marked.judgement.better, judge, sides
        self._game, self._showing_line = Game(marked.results[0].before, rules=marked.rules), False
        self._appearance = BoardAppearance(style)
        self._input = MoveInput(lambda: None if self._is_over() else self.game, self._play)
        self._judging = BackgroundTask[Judgement]()
        self._judged: Judgement | None = None

    @property
    def game(self) -> Game:
        return self._game

    def parts(self) -> Sequence[Part]:
        return (self._input,)

    def actions(self) -> Actions:
        return {"reset": self._reset, "undo": self._undo, "line": self._toggle_line, "tick": self._tick}

    def observed(self) -> Observed:
        return observed(self.game)

    def _is_over(self) -> bool:
        return bool(self.game.history) and self.game.history[-1].ends_turn

    def _reset(self, _: str) -> None:
        while self.game.history:
            self._undo("")

    def _undo(self, _: str) -> None:
        if self.game.history:
            self.game.undo()
            self._judging, self._judged = BackgroundTask(), None

    def _toggle_line(self, _: str) -> None:
        self._showing_line = not self._showing_line
        if self._rest_of_line() is None:
            self._reset("")

    def _rest_of_line(self) -> tuple[Move, ...] | None:
        made = self.game.moves
        return self._better[len(made) :] if made == self._better[: len(made)] else None

    def _play(self, move: Move) -> None:
        if self.game.play(move).ends_turn:
            self._judging.start(
                partial(self._judge.judge, self.game.history, self.game.rules, self._appearance.look)
            )
            self._tick("")

    def tick_delay(self) -> int | None:
        return self._judging.delay

    def _tick(self, _: str) -> None:
        if finished := self._judging.finished():
            self._judged = finished.result()

    def render(self) -> Markup:
        game, judged = self.game, self._judged
        is_punished = bool(judged and judged.reply)
        stage = self._appearance.stage(
            game, self._sides, playable=not self._is_over(), arrows=not is_punished
        )
        if self._showing_line and not self._is_over() and (rest := self._rest_of_line()):
            stage.show_line(game, rest)
        if judged:
            JudgedTurn(game.history, game.rules, judged).draw(stage)
        mover = self._appearance.look.shields.of(game.start.to_move)
        bar = box(
            "bar",
            tag("b", f"Find a better turn for {mover}", class_="vn-grow"),
            switch("Show the better line", "line", self._showing_line),
            button("Undo", "undo", enabled=bool(game.history)),
            button("Start again", "reset", enabled=bool(game.history)),
        )
        return join(bar, stage.board(), self._note(stage))

    def _note(self, stage: Stage) -> Markup:
        history, judged = self.game.history, self._judged
        if not self._is_over():
            task = told(history[-1], self._appearance.look) if history else "Play the whole turn on the ICC."
            return stage.note(task, tone="task")
        if judged is None:
            return stage.note("Weighing your turn…")
        verdict = tag("b", f"This time: {judged.named}. ")
        if judged.is_marked:
            again = button("Try again", "reset", primary=True)
            return stage.note(tag("p", verdict, judged.fault), again, tone="comment astray")
        back = button("Back to the review", "leave", primary=True)
        return stage.note(tag("p", "✓ ", verdict, judged.comment), back, tone="comment good")
