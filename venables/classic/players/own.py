"""A user's function as a player."""

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.common.runs.players import Own, new_rng
from venables.common.runs.seeds import Stream

# Far beyond what even aimless play takes.
MAX_TURN_LENGTH = 5_000


class OwnPlayer(Own):
    def plan(self, game: Game, stream: Stream) -> list[Move]:
        """The rest of the turn, asked for move by move."""
        game, rng = game.copy(), new_rng(stream.at(len(game.history)))
        moves = []
        for _ in range(MAX_TURN_LENGTH):
            result = self.ask(game, game.copy(), rng, game.play)
            moves.append(result.move)
            if result.ends_turn:
                return moves
        raise self.fault(game, f"made {MAX_TURN_LENGTH:,} moves without ending its turn.")

    def situation(self, game: Game) -> str:
        return f"The position: {game.position}"
