"""Notes in a game's record whose it is and whether they had help, and keeps it for them when it ends."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic

from markupsafe import Markup

from venables.common.game_kind import GameKind
from venables.common.lessons.desk import Desk
from venables.common.lessons.own_games import warning_about
from venables.common.seats import G, Seat, seating_of, set_seating
from venables.common.widgets.controller import Part
from venables.common.widgets.html import box
from venables.common.widgets.ownership import identified, is_own, keep_finished, with_learner
from venables.common.widgets.seats import Seats


class Scorekeeper(Part, Generic[G]):
    """It watches each action of a match. `shows_aid` says whether any aid is switched on."""

    def __init__(
        self,
        kind: GameKind[G],
        seats: Seats[G],
        desk: Desk | None,
        shows_aid: Callable[[], bool],
    ) -> None:
        self._kind, self._seats, self._desk, self._shows_aid = kind, seats, desk, shows_aid

    def settle(self) -> None:
        """Give the game on the board its id, and the learner their seat."""
        game = self._seats.history.current.game
        if self._seats.asking:
            return
        if self._desk:
            set_seating(game, with_learner(self._kind, game, self._seats.seating, self._desk.progress))
        identified(self._kind, game)

    def is_learners(self, side: str) -> bool:
        return self._counts() and bool(self._seats.seating.at(side).learner)

    def _counts(self) -> bool:
        return self._desk is not None and is_own(self._seats.seating, self._desk.progress)

    def is_bound_to_name(self, seat: Seat) -> bool:
        """Whether another name for this seat means another person, and no correction."""
        if not self._desk or not seat.learner:
            return False
        return seat.learner not in self._desk.progress.ids or bool(self._desk.progress.name)

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        game = self._seats.history.current.game
        is_watched = not game.outcome and self._seats.seating.has_person
        if is_watched and self._shows_aid() and (seating := seating_of(game)):
            set_seating(game, replace(seating, used_aid=True))
        steps, was_over = self._kind.step_count(game), bool(game.outcome)
        notice = proceed()
        has_moved = game is self._seats.history.current.game and self._kind.step_count(game) > steps
        if self._desk and has_moved and action != "tick":
            self._desk.note_click()
        self.settle()
        if not has_moved:
            return notice
        # Only of a game that was watched from its first step is it known that no help was used.
        if is_watched and not steps and (seating := seating_of(game)):
            undo, aid = bool(seating.used_undo), bool(seating.used_aid)
            set_seating(game, replace(seating, used_undo=undo, used_aid=aid))
        if self._desk and game.outcome and not was_over and self._counts():
            keep_finished(self._kind, game, self._desk)
        return notice

    def render(self) -> Markup | None:
        """What the learner must know before this game ends."""
        if not self._desk or not self._seats.seating.has_person:
            return None
        if not self._counts():
            name, seats = self._desk.progress.name, self._seats.seating.sitters
            can_be_taken = name and not self._seats.history.current.game.outcome
            advice = " If a seat is yours, give it your name in the menu." if can_be_taken else ""
            advice = "" if any(seat.learner for seat in seats) else advice
            return box(
                "muted", f"This game is someone else's, and does not count for {name or 'you'}.{advice}"
            )
        warning = warning_about(len(self._desk.progress.games))
        return box("problem", warning) if warning else None
