"""Notes in a game's record whether it was played with help, and keeps it for the learner when it ends."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from venables.common.lessons.own_games import own_game
from venables.common.lessons.progress import Progress
from venables.common.lessons.store import ProgressStore
from venables.common.seats import MAX_NAME, Seating, seating_of, set_seating
from venables.common.widgets.controller import Part
from venables.common.widgets.history import MatchKind
from venables.common.widgets.seats import Seats


class Scorekeeper(Part):
    """It watches each action of a match. `shows_aid` says whether any aid is switched on."""

    def __init__(
        self,
        kind: MatchKind[Any],
        seats: Seats[Any],
        store: ProgressStore | None,
        shows_aid: Callable[[], bool],
    ) -> None:
        self._kind, self._seats, self._store, self._shows_aid = kind, seats, store, shows_aid

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        game = self._seats.history.current.game
        if game.outcome or not self._seats.seating.has_person:
            return proceed()
        if self._shows_aid() and (seating := seating_of(game)):
            set_seating(game, replace(seating, used_aid=True))
        is_untouched = not self._kind.steps_in(game)
        notice = proceed()
        # Only of a game that was watched from its first step is it known that no help was used.
        if is_untouched and self._kind.steps_in(game) and (seating := seating_of(game)):
            undo, aid = bool(seating.used_undo), bool(seating.used_aid)
            set_seating(game, replace(seating, used_undo=undo, used_aid=aid))
        if game.outcome:
            self.keep(game)
        return notice

    def keep(self, game: Any) -> None:
        """Add a finished game to the progress of a learner who has a name."""
        seating = seating_of(game)
        if not self._store or not seating:
            return
        with self._store.changing() as progress:
            if progress.name:
                record = self._kind.content_of(set_seating(game, _signed(seating, progress)))
                progress.add_games([own_game(record)])


def _signed(seating: Seating, learner: Progress) -> Seating:
    """A learner who gave their name after the game began is the one person at the table without a name."""
    people = [seat for seat in seating.seats if not seat.player]
    unnamed = [seat for seat in people if not seat.name]
    if len(unnamed) != 1 or any(learner.has_been_called(seat.name) for seat in people):
        return seating
    return seating.named(unnamed[0].side, learner.name[:MAX_NAME])
