"""A computer's turn, thought out in the background and handed over a move at a time."""

from functools import partial

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.players.lookup import Player
from venables.common.background import BackgroundTask
from venables.common.runs.seeds import Stream


class Thinker:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.thinking = BackgroundTask[list[Move]]()
        self._line: list[Move] = []
        self._meant_for: tuple[Player, Position] | None = None

    def move(self, player: Player, game: Game, stream: Stream) -> None:
        """Play the next move if it is ready. A plan made for another position or player is dropped."""
        if self._meant_for != (player, game.position):
            self.forget()
        if not self._line:
            self.thinking.start(partial(player.plan, game.copy(), stream))
        if plan := self.thinking.finished():
            self._line = plan.result()
        if self._line:
            game.play(self._line.pop(0))
        self._meant_for = player, game.position
