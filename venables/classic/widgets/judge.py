"""Who judges the turns in a widget: the coach at some sight, or `master`."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from venables.classic.coach.judging import judge, with_chances
from venables.classic.coach.sight import SIGHTS, Sight, sight_of
from venables.classic.drawing.style import Style
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.kernel import loader
from venables.classic.master import verdicts as masters_review
from venables.classic.players.refusals import master_plays
from venables.common.judgement import Judgement
from venables.common.widgets.controller import Actions, Part, Preferences
from venables.common.widgets.html import select, switch


class JudgeChoice(Part):
    def __init__(self, sight: Sight | None = None, on_change: Callable[[], None] = lambda: None) -> None:
        self.sight, self.is_master, self._on_change = sight or sight_of(), False, on_change

    def judge(self, turn: Sequence[MoveResult], rules: Rules, style: Style) -> Judgement:
        if self.is_master:
            return masters_review.judge(turn, rules)
        opponent = style.shields.of(turn[0].side.other)
        return with_chances(judge(turn, rules, self.sight, opponent), turn, rules)

    def actions(self) -> Actions:
        return {"sight": self._choose_sight, "master": self._toggle_master}

    def preferences(self) -> Preferences:
        return {"sight": str(self.sight.turn)}

    def _choose_sight(self, moves: str) -> None:
        self.sight, self.is_master = sight_of(int(moves)), False
        self._on_change()

    def _toggle_master(self, _: str) -> None:
        self.is_master = not self.is_master and loader.is_available()
        self._on_change()

    def sight_select(self) -> Markup:
        sights = {str(moves): f"{moves} moves" for moves in SIGHTS}
        return select("The coach sees", "sight", sights, str(self.sight.turn))

    def master_switch(self, rules: Rules) -> Markup | None:
        is_offered = loader.is_available() and master_plays(rules)
        return switch("Ask master instead", "master", self.is_master) if is_offered else None
