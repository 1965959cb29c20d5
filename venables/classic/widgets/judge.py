"""Who judges the turns in a widget: the coach at some sight, or `master`."""

from collections.abc import Callable, Iterable, Sequence

from markupsafe import Markup

from venables.classic.coach.judging import judge, with_chances
from venables.classic.coach.sight import MOVES, SHIFTS, USUAL_SHIFTS, Sight, in_moves, in_shifts
from venables.classic.drawing.style import Style
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.kernel import loader
from venables.classic.kernel.levels import LEVELS
from venables.classic.master import verdicts as masters_review
from venables.classic.players.refusals import master_plays
from venables.common import checks
from venables.common.judgement import Judgement
from venables.common.widgets.controller import Actions, Part, Preferences
from venables.common.widgets.html import select, switch

FOLLOWS = "opponent"
# The choices, by what a learner's preferences keep of them.
_SIGHTS = {f"{number} shifts": in_shifts(number) for number in SHIFTS}
_SIGHTS |= {str(number): in_moves(number) for number in MOVES}


def sight_against(players: Iterable[str | None]) -> Sight:
    """Far enough to learn something from the strongest level among the players."""
    levels = list(LEVELS)
    strongest = max((levels.index(name) for name in players if name in levels), default=0)
    greedy = levels.index("greedy")
    return in_shifts(4 if strongest > greedy else 3 if strongest == greedy else USUAL_SHIFTS)


class JudgeChoice(Part):
    """The coach's sight follows the game's `players`, until one is `chosen`."""

    def __init__(
        self,
        players: Callable[[], Iterable[str | None]],
        chosen: str = FOLLOWS,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self._players, self.chosen, self.is_master, self._on_change = players, chosen, False, on_change

    @property
    def sight(self) -> Sight:
        return _SIGHTS.get(self.chosen) or sight_against(self._players())

    def judge(self, turn: Sequence[MoveResult], rules: Rules, style: Style) -> Judgement:
        if self.is_master:
            return masters_review.judge(turn, rules)
        opponent = style.shields.of(turn[0].side.other)
        return with_chances(judge(turn, rules, self.sight, opponent), turn, rules)

    def actions(self) -> Actions:
        return {"sight": self._choose_sight, "master": self._toggle_master}

    def preferences(self) -> Preferences:
        return {"sight": self.chosen}

    def _choose_sight(self, value: str) -> None:
        self.chosen, self.is_master = checks.choice("sight", value, (FOLLOWS, *_SIGHTS)), False
        self._on_change()

    def _toggle_master(self, _: str) -> None:
        self.is_master = not self.is_master and loader.is_available()
        self._on_change()

    def sight_select(self) -> Markup:
        choices = {FOLLOWS: f"{sight_against(self._players()).turn}, to suit the opponent"}
        choices |= {value: str(sight.turn) for value, sight in _SIGHTS.items()}
        return select("The coach sees", "sight", choices, self.chosen)

    def master_switch(self, rules: Rules) -> Markup | None:
        is_offered = loader.is_available() and master_plays(rules)
        return switch("Ask master instead", "master", self.is_master) if is_offered else None
