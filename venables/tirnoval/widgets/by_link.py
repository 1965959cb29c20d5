"""Tirnoval as a game by link: for two, and without defense, which would interrupt a turn."""

from collections.abc import Sequence

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.widgets.by_link import LinkBoard
from venables.common.widgets.controller import Part
from venables.common.widgets.controls import Pace
from venables.common.widgets.html import box, join
from venables.common.widgets.rule_picker import rules_line
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import Game
from venables.tirnoval.widgets.phases import Phases, Questions
from venables.tirnoval.widgets.table import Table, TableAppearance


class TirnovalLinkBoard(LinkBoard[Game]):
    """It is the `Decider` of its own side's turns."""

    def __init__(self) -> None:
        self._appearance, self._pace, self._questions = TableAppearance(Look()), Pace(), Questions()

    def show(self, game: Game, side: str, seen: int) -> None:
        self._side, self._phases = side, Phases(game, self, self._pace)
        self._phases.shown = seen

    def parts(self) -> Sequence[Part]:
        return self._appearance, self._pace, self._questions, self._phases

    def switches(self) -> Markup:
        return join(self._appearance.switches(), self._questions.switch(), self._pace.select())

    def is_live(self, game: Game) -> bool:
        return not game.outcome and game.position.to_move == self._side

    def asks_person(self, game: Game, decision: Decision) -> bool:
        return self._questions.is_put(game, decision)

    def decide_unasked(self, game: Game, decision: Decision) -> None:
        game.decide()

    @property
    def is_caught_up(self) -> bool:
        return self._phases.is_caught_up

    def tick_delay(self) -> int | None:
        return self._phases.tick_delay()

    def render(self, above: Markup, words: Markup | None, *, is_open: bool) -> Markup:
        phases = self._phases
        table = Table(phases.game, phases.shown, self._appearance, phases.question() if is_open else None)
        return join(
            above,
            rules_line(phases.game.rules),
            box("tirnoval", table.board(), box("aside", words or table.prompt(), table.story())),
        )
