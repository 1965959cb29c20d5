"""A user's function as a player."""

from functools import partial

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.search import Turn
from venables.common.files.reading import located
from venables.common.runs.players import Own, new_rng
from venables.common.runs.seeds import Stream
from venables.errors import VenablesError

# Far beyond what even aimless play takes.
MAX_TURN_LENGTH = 5_000
# A circle is no chance once so many moves, and two laps, have kept to it.
_CIRCLING_MOVES, _LONGEST_CIRCLE = 12, 50
_CURE = (
    "Moves that shift no piece keep the turn, so a player that thinks one move at a time can put off its end "
    "for ever, even if it breaks ties at random. Answer with a whole turn, such as "
    "vn.best_turns(game)[0].moves, or play rng.choice(game.legal_moves()) once a turn has had 20 moves."
)


class OwnPlayer(Own):
    def plan(self, game: Game, stream: Stream) -> list[Move]:
        """The rest of the turn."""
        trial, before = game.copy(), len(game.history)
        self.play_turn(trial, stream)
        return [result.move for result in trial.history[before:]]

    def play_turn(self, game: Game, stream: Stream) -> None:
        """Ask until the turn is over. An answer may hold one move or several."""
        rng, side = new_rng(stream.at(len(game.history))), game.position.to_move
        play_answer, made = partial(_play_answer, game), 0
        while made < MAX_TURN_LENGTH:
            made += self.ask(game, game.copy(), rng, play_answer)
            if game.position.to_move is not side:
                return
        what = f"made {MAX_TURN_LENGTH:,} moves without ending its turn. {circle_in(game)}".strip()
        raise self.fault(game, f"{what} {_CURE}")

    def situation(self, game: Game) -> str:
        return f"The position: {game.position}"


def _play_answer(game: Game, answer: object) -> int:
    moves = answer.moves if isinstance(answer, Turn) else answer
    if not isinstance(moves, tuple | list):
        game.play(moves)  # type: ignore[arg-type]
        return 1
    if not moves:
        raise VenablesError("An answer needs at least one move.")
    for number, move in enumerate(moves, start=1):
        with located(f"Move {number}"):
            has_ended = game.play(move).ends_turn
        if has_ended and number < len(moves):
            game.undo()
            raise VenablesError(f"Move {number} ends the turn, so no more may follow it.")
    return len(moves)


def circle_in(game: Game) -> str:
    """If the turn's latest moves repeat, a description of their circle."""
    history = game.history
    for length in range(2, _LONGEST_CIRCLE + 1):
        span = max(2 * length, _CIRCLING_MOVES)
        latest = history[-span:]
        if len(latest) < span or any(result.ends_turn for result in latest):
            break
        if all(early.after == late.after for early, late in zip(latest, latest[length:], strict=False)):
            circle = " → ".join(result.move for result in latest[-length - 1 :])
            return f"Its cursor walks in a circle: {circle}."
    return ""
