"""The games of a match that Undo can reach, and what a match needs to know of its kind of game."""

from dataclasses import dataclass
from typing import Generic

from venables.common.game_kind import GameKind
from venables.common.seats import G, Seating, seating_of


@dataclass
class MatchGame(Generic[G]):
    """Each game carries its own seats and score, so saving, loading and Undo need no other bookkeeping.

    floor: how many of its steps came with it, and are not for Undo to take back one by one.
    proposal, why: while the widget asks who plays which side, the answer so far, and its reason to ask.
    """

    game: G
    floor: int = 0
    proposal: Seating | None = None
    why: str = ""

    @property
    def seating(self) -> Seating:
        seating = self.proposal or seating_of(self.game)
        assert seating
        return seating


class MatchHistory(Generic[G]):
    """The last of its `games` is on the board."""

    def __init__(self, kind: GameKind[G], first: MatchGame[G]) -> None:
        self._kind, self.games = kind, [first]

    @property
    def current(self) -> MatchGame[G]:
        return self.games[-1]

    def has_been_played(self) -> bool:
        return len(self.games) > 1 or self._kind.step_count(self.current.game) > 0

    def follow(self, earlier: "MatchHistory[G]") -> None:
        """Let Undo lead back from this match's one game to another's games."""
        (only,) = self.games
        only.floor = self._kind.step_count(only.game)
        self.games = [*earlier.games, only]

    def can_undo(self) -> bool:
        return len(self.games) > 1 or self._undo_stop() is not None

    def take_back_steps(self) -> bool:
        """Go back to a person's last move in this game, and say whether there was one."""
        current = self.current
        stop = None if current.proposal else self._undo_stop()
        if stop is not None:
            self._kind.rewind(current.game, stop)
            current.floor = min(current.floor, stop)
        return stop is not None

    def _undo_stop(self) -> int | None:
        return self._kind.undo_stop(self.current.game, self.current.seating, self.current.floor)
