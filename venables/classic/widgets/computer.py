"""A computer's turn, thought out in the background and handed over a move at a time."""

from concurrent.futures import Future, wait

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.players.lookup import Player
from venables.common.background import in_background
from venables.common.runs.seeds import Stream

# Long enough for most turns, so that no extra round trip is needed; short enough not to be felt.
_BRIEF_WAIT = 0.05


class Thinker:
    def __init__(self) -> None:
        self._plan: Future[list[Move]] | None = None
        self._meant_for: tuple[Player, Position] | None = None

    @property
    def busy(self) -> bool:
        return self._plan is not None and not self._plan.done()

    def forget(self) -> None:
        self._plan = self._meant_for = None

    def move(self, player: Player, game: Game, stream: Stream) -> bool:
        """Play the next move if it is ready. A plan made for another position or player is dropped."""
        if self._plan is None or self._meant_for != (player, game.position):
            snapshot = game.copy()
            self._plan = in_background(lambda: player.plan(snapshot, stream))
            self._meant_for = player, game.position
        plan = self._plan
        if not wait([plan], _BRIEF_WAIT).done:
            return False
        self.forget()
        line = plan.result()
        game.play(line.pop(0))
        if line:
            self._plan, self._meant_for = plan, (player, game.position)
        return True
