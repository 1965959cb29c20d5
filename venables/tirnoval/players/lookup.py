"""Built-in and users' own players, behind one way of asking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from venables.common import checks
from venables.common.runs import seeds
from venables.errors import PlayerError, VenablesError
from venables.tirnoval.engine.choices import Choice, outward
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.state import State
from venables.tirnoval.players.strategies import STRATEGIES

PlayerFunction = Callable[[Game, np.random.Generator], Choice]
PlayerLike = str | PlayerFunction

_PHASES = ("supply", "target", "defense", "remove", "trade", "token", "carry", "pass")


def draw_for(stream: seeds.Stream, state: State) -> int:
    """A decision's own random number, which no other decision's having been forced can shift."""
    return stream.at(len(_PHASES) * state.turns + _PHASES.index(state.phase))


@dataclass(frozen=True, repr=False)
class Player:
    """A built-in player, or a user's `function`. Either can be called as `player(game, rng)`."""

    name: str
    function: PlayerFunction | None = None

    def __call__(self, game: Game, rng: np.random.Generator) -> Choice:
        if self.function:
            return self.function(game, rng)
        checks.instance("game", game, Game)
        checks.instance("rng", rng, np.random.Generator, "Try numpy.random.default_rng(seed).")
        return self._strategy(game, lambda: int(rng.integers(2**64, dtype=np.uint64)))

    def _strategy(self, game: Game, draw: Callable[[], int]) -> Choice:
        state = course_of(game).state
        if game.outcome or state.phase == "roll":
            raise VenablesError(f"{self.name} has nothing to decide: the game is over, or waits for the die.")
        return outward(state, STRATEGIES[self.name](state, draw))

    def act(self, game: Game) -> None:
        """Make the current decision of a game."""
        course = course_of(game)
        draw = partial(draw_for, course.stream(seeds.PLAY), course.state)
        if not self.function:
            game.decide(self._strategy(game, draw))
            return
        rng = np.random.default_rng(draw())
        try:
            # The copy has other dice, so that trying a move on it cannot reveal the coming roll.
            answer = self.function(game.copy(seed=int(rng.integers(2**32))), rng)
        except Exception as error:
            raise self._error(game, f"raised {type(error).__name__}: {error}.") from error
        try:
            game.decide(answer)
        except VenablesError as error:
            raise self._error(game, f"returned {checks.shown(answer)}. {error}") from None

    def _error(self, game: Game, what: str) -> PlayerError:
        state = course_of(game).state
        where = f"turn {state.turns + 1}, with the tokens at {game.position.tokens}"
        return PlayerError(f"The player {self.name!r} {what} It was the {state.phase} of {where}.")

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


def player(who: PlayerLike, *, name: str | None = None) -> Player:
    """A built-in player by name, or a function `(game, rng)` that answers `game.decision`."""
    if isinstance(who, str):
        who = Player(checks.choice("player", who, STRATEGIES))
    if isinstance(who, Player) and name is None:
        return who
    if not callable(who):
        raise VenablesError(
            f"A player is one of {', '.join(STRATEGIES)}, or a function; not {checks.shown(who)}."
        )
    return Player(checks.player_name(who, name), who)
