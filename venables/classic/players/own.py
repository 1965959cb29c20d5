"""A user's function as a player."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.common.checks import shown
from venables.common.runs.seeds import Stream
from venables.errors import PlayerError, VenablesError

PlayerFunction = Callable[[Game, np.random.Generator], Move | str]

# Far beyond what even aimless play takes.
MAX_TURN_LENGTH = 5_000


@dataclass(frozen=True, repr=False)
class OwnPlayer:
    function: PlayerFunction
    name: str

    def plan(self, game: Game, stream: Stream) -> list[Move]:
        """The rest of the turn, asked for move by move."""
        game, rng = game.copy(), np.random.default_rng(stream.at(len(game.history)))
        moves = []
        for _ in range(MAX_TURN_LENGTH):
            try:
                answer = self.function(game.copy(), rng)
            except Exception as error:
                raise self._error(game, f"raised {type(error).__name__}: {error}.") from error
            try:
                result = game.play(answer)
            except VenablesError as error:
                raise self._error(game, f"returned {shown(answer)}. {error}") from None
            moves.append(result.move)
            if result.ends_turn:
                return moves
        raise self._error(game, f"made {MAX_TURN_LENGTH:,} moves without ending its turn.")

    def _error(self, game: Game, what: str) -> PlayerError:
        return PlayerError(f"The player {self.name!r} {what} The position: {game.position}")

    def __call__(self, game: Game, rng: np.random.Generator) -> Move | str:
        return self.function(game, rng)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"
