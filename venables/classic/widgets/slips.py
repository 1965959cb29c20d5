"""A marked turn on screen: its marks on the board, and its lines to step through."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from venables.classic.drawing.icc import cursor_step
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, first_moves, replayed
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.stage import Stage, observed, told
from venables.common.judgement import Judgement
from venables.common.widgets.controller import Controller, Observed, Part
from venables.common.widgets.html import box, button, join, tag
from venables.common.widgets.playback import Playback


class JudgedTurn(NamedTuple):
    results: Sequence[MoveResult]
    rules: Rules
    judgement: Judgement

    def line(self, which: str) -> Game:
        """The "reply" or the "better" line, as a game that has just its moves."""
        if which == "reply":
            return replayed(Game(self.results[-1].after, rules=self.rules), self.judgement.reply)
        return replayed(Game(self.results[0].before, rules=self.rules), self.judgement.better)

    def draw(self, stage: Stage) -> None:
        """The reply, on the board as the turn left it."""
        if self.judgement.reply:
            stage.show_line(Game(self.results[-1].after, rules=self.rules), self.judgement.reply)

    def reply_button(self) -> Markup | None:
        return button("Show the reply", "show_line", "reply") if self.judgement.reply else None


class LineController(Controller):
    """One of a marked turn's lines, a move at a time, beside the ICC of the side that plays it."""

    label = "Venables line"

    def __init__(self, turn: JudgedTurn, which: str, style: Style, sides: Sequence[Side]) -> None:
        super().__init__()
        self._line, self._sides = turn.line(which), sides
        self._comment = turn.judgement.fault if which == "reply" else turn.judgement.comment
        self._title = "The reply" if which == "reply" else "The better line"
        self._playback, self._appearance = (
            Playback([0, len(self._line.moves)], "move"),
            BoardAppearance(style),
        )

    @property
    def game(self) -> Game:
        return first_moves(self._line, self._playback.shown)

    def parts(self) -> Sequence[Part]:
        return (self._playback,)

    def observed(self) -> Observed:
        return observed(self.game)

    def render(self) -> Markup:
        game, shown, length = self.game, self._playback.shown, self._playback.length
        side, look = self._line.start.to_move, self._appearance.look
        stage = self._appearance.stage(game, self._sides, playable=False, in_front=side)
        if not shown:
            stage.show_turn(self._line.history)
        elif shown < length:
            stage.on_icc(side, cursor_step(game.position.cursor, self._line.moves[shown]))
        bar = box("bar", tag("b", f"{self._title}, for {look.shields.of(side)}"))
        steps = box(
            "bar",
            button("Previous move", "step", "left", enabled=shown > 0),
            button("Next move", "step", "right", enabled=shown < length, primary=shown < length),
            box("muted", f"Move {shown} of {length}"),
        )
        words = (
            told(game.history[-1], look) if shown else join(tag("b", "The turn as played: "), self._comment)
        )
        return join(bar, stage.board(steers="line"), stage.note(steps, tag("p", words), tone="comment task"))
