"""A game under way, in the same terms for both games. The referee has one, and each player a copy."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from venables.classic.engine import game as classic_game
from venables.classic.engine.icc import Move
from venables.classic.engine.sides import SIDES
from venables.classic.players import own as classic_own
from venables.classic.players.lookup import Player as ClassicPlayer
from venables.common.runs.players import Own
from venables.common.runs.seeds import Stream
from venables.errors import VenablesError
from venables.tirnoval.engine import game as tirnoval_game
from venables.tirnoval.players import lookup as tirnoval_players

# Far lower than in a simulation, since each turn may take a player's whole allowance.
MAX_TURNS, MAX_ROUNDS = 500, 250
# Two players who cannot finish each other off are stopped after so many turns without a capture.
QUIET_TURNS = 80
_MOVES = {move.value: move for move in Move}  # quicker than parsing each


class Bout(ABC):
    """Its steps are the game's moves or decisions, as plain data."""

    game: Any
    own: Callable[[Any, str], Own]

    @abstractmethod
    def next_seat(self) -> int | None:
        """Who must answer next, once any die is rolled. None if the game is over or cut off."""

    @abstractmethod
    def play(self, player: Any) -> None:
        """Have a player of this process make the next answer."""

    @abstractmethod
    def mark(self) -> int: ...

    @abstractmethod
    def steps_since(self, mark: int) -> list[Any]: ...

    @abstractmethod
    def follow(self, steps: Sequence[Any]) -> None: ...

    @abstractmethod
    def accept(self, steps: Sequence[Any]) -> None:
        """Follow another process's answer, and raise unless it is one whole legal answer."""

    def circle(self) -> str:
        """What is wrong with the turn under way, if it goes round in a circle."""
        return ""

    def is_endless(self, mark: int) -> bool:
        return False


class ClassicBout(Bout):
    own = classic_own.OwnPlayer

    def __init__(self, game: classic_game.Game, stream: Stream) -> None:
        self.game, self._stream = game, stream
        self._turns = self._turns_at_capture = 0

    def next_seat(self) -> int | None:
        if self.game.outcome or self._turns in (MAX_TURNS, self._turns_at_capture + QUIET_TURNS):
            return None
        return SIDES.index(self.game.position.to_move)

    def play(self, player: ClassicPlayer) -> None:
        if isinstance(player, classic_own.OwnPlayer):
            player.play_turn(self.game, self._stream)
        else:
            self.follow(player.plan(self.game, self._stream))

    def mark(self) -> int:
        return len(self.game.history)

    def steps_since(self, mark: int) -> list[Any]:
        return [result.move.value for result in self.game.history[mark:]]

    def follow(self, steps: Sequence[Any]) -> None:
        for move in steps:
            result = self.game.play(_MOVES.get(move, move))
            if result.ends_turn:
                self._turns += 1
            if result.captured:
                self._turns_at_capture = self._turns

    def accept(self, steps: Sequence[Any]) -> None:
        before = self._turns
        self.follow(steps)
        if self._turns != before + 1 or not self.game.history[-1].ends_turn:
            raise VenablesError("It is not one whole turn.")

    def circle(self) -> str:
        return classic_own.circle_in(self.game)

    def is_endless(self, mark: int) -> bool:
        return self.mark() - mark >= classic_own.MAX_TURN_LENGTH


class TirnovalBout(Bout):
    own = tirnoval_players.OwnPlayer

    def __init__(self, game: tirnoval_game.Game) -> None:
        self.game, self._course = game, tirnoval_game.course_of(game)

    def next_seat(self) -> int | None:
        return next(tirnoval_players.seats_asked(self.game, MAX_ROUNDS), None)

    def play(self, player: tirnoval_players.Player) -> None:
        player.act(self.game)

    def mark(self) -> int:
        return len(self._course.steps)

    def steps_since(self, mark: int) -> list[Any]:
        return [step.choice for step in self._course.steps[mark:] if step.asked]

    def follow(self, steps: Sequence[Any]) -> None:
        for choice in steps:
            self.game.decide(choice)

    def accept(self, steps: Sequence[Any]) -> None:
        if len(steps) != 1:
            raise VenablesError("It is not one decision.")
        self.follow(steps)
