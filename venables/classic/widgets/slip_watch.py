"""Judges a person's turn as soon as it ends: to speak up after a slip, and to keep it for practice."""

from markupsafe import Markup

from venables.classic.coach.judging import judge
from venables.classic.coach.sight import Sight
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, split_turns
from venables.classic.widgets.slips import JudgedTurn
from venables.common.lessons.own_slips import OwnSlip
from venables.common.lessons.progress import same_name
from venables.common.lessons.store import ProgressStore
from venables.common.options import changed_options
from venables.common.seats import Seating
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, tag


class SlipWatch(Part):
    """The learner in the `store`, if there is one, gets their own slips back as puzzles."""

    def __init__(self, store: ProgressStore | None) -> None:
        self._store = store
        self._slip: JudgedTurn | None = None

    def note_turn(self, game: Game, seating: Seating, sight: Sight, style: Style, *, speaks_up: bool) -> None:
        turn = split_turns(game.history)[-1]
        store = self._store if self._is_learners(seating, turn[0].side) else None
        if not speaks_up and not store:
            return
        judged = judge(turn, game.rules, sight, style.shields.of(turn[0].side.other))
        if judged.reason and speaks_up:
            self._slip = JudgedTurn(turn, game.rules, judged)
        if judged.reason and store:
            slip = OwnSlip(
                str(turn[0].before), changed_options(game.rules), sight.turn, judged.verdict, judged.reason
            )
            with store.changing() as progress:
                progress.add_slip(slip.seen_in(store.sitting))

    def _is_learners(self, seating: Seating, side: str) -> bool:
        """Between two people, only a name can tell which of them is the learner."""
        if not self._store:
            return False
        if sum(seat.player is None for seat in seating.seats) == 1:
            return True
        return bool(self._store.progress.name) and same_name(seating.at(side).name, self._store.progress.name)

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
    return join(verdict, box("bar", slip.reply_button(), button("Play on", "keep_turn"), take_back))
