"""Judges a person's turn as soon as it ends: to speak up after a slip, and to keep it for practice."""

from markupsafe import Markup

from venables.classic.coach.judging import judge
from venables.classic.coach.sight import Sight
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, split_turns
from venables.classic.widgets.slips import JudgedTurn
from venables.common.lessons.desk import Desk
from venables.common.lessons.own_slips import OwnSlip
from venables.common.options import changed_options
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, tag
from venables.common.widgets.stepper import way_on


class SlipWatch(Part):
    """The learner at the `desk`, if there is one, gets their own slips back as puzzles."""

    def __init__(self, desk: Desk | None) -> None:
        self._desk = desk
        self._slip: JudgedTurn | None = None

    def note_turn(self, game: Game, sight: Sight, style: Style, *, speaks_up: bool, keeps: bool) -> None:
        turn = split_turns(game.history)[-1]
        desk = self._desk if keeps else None
        if not speaks_up and not desk:
            return
        judged = judge(turn, game.rules, sight, style.shields.of(turn[0].side.other))
        if judged.reason and speaks_up:
            self._slip = JudgedTurn(turn, game.rules, judged)
        if judged.verdict and judged.reason and desk:
            position, rules, (number, unit) = str(turn[0].before), changed_options(game.rules), sight.turn
            slip = OwnSlip(position, rules, number, judged.verdict, judged.reason, unit, tuple(style.shields))
            with desk.changing() as progress:
                progress.add_slip(slip.seen_in(desk.sitting))

    def slip_in(self, game: Game) -> JudgedTurn | None:
        """The slip that waits for an answer, as long as its turn is the game's latest."""
        is_latest = self._slip and game.history and game.history[-1] is self._slip.results[-1]
        return self._slip if is_latest else None

    def actions(self) -> Actions:
        return {"keep_turn": self._dismiss}

    def _dismiss(self, _: str) -> None:
        self._slip = None


def alert(slip: JudgedTurn) -> Markup:
    """It names the fault, and leaves the better line to be found."""
    verdict = tag("p", tag("b", f"That was {slip.judgement.named}. "), slip.judgement.fault)
    take_back = button("Take it back", "take_back", primary=True)
    return join(
        way_on(join(take_back, " ", button("Play on", "keep_turn"))), verdict, box("bar", slip.reply_button())
    )
