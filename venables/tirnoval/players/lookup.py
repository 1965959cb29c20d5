"""Built-in and users' own players, behind one way of asking."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

from venables.common import checks
from venables.common.runs import seeds
from venables.common.runs.players import BuiltIn, Own, PlayerLike, Roster, drawer_from, new_rng
from venables.errors import VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.choices import Choice, outward
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.state import State
from venables.tirnoval.players.strategies import STRATEGIES

_PHASES = ("supply", "target", "defense", "remove", "trade", "token", "carry", "pass")


def draw_for(stream: seeds.Stream, state: State) -> int:
    """A decision's own random number, which no other decision's having been forced can shift."""
    return stream.at(len(_PHASES) * state.turns + _PHASES.index(state.phase))


def _draw_in(game: Game) -> int:
    course = course_of(game)
    return draw_for(course.stream(seeds.PLAY), course.state)


@dataclass(frozen=True, repr=False)
class Strategist(BuiltIn):
    name: str

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(checks.choice("player", name, STRATEGIES))

    def __call__(self, game: Game, rng: object) -> Choice:
        return self._choice(checks.instance("game", game, Game), drawer_from(rng))

    def act(self, game: Game) -> None:
        """Make the current decision of a game."""
        game.decide(self._choice(game, partial(_draw_in, game)))

    def _choice(self, game: Game, draw: Callable[[], int]) -> Choice:
        state = course_of(game).state
        if game.outcome or state.phase == "roll":
            raise VenablesError(f"{self.name} has nothing to decide: the game is over, or waits for the die.")
        return outward(state, STRATEGIES[self.name](state, draw))


class OwnPlayer(Own):
    def act(self, game: Game) -> None:
        rng = new_rng(_draw_in(game))
        # The copy has other dice, so that trying a move on it cannot reveal the coming roll.
        self.ask(game, game.copy(seed=int(rng.integers(2**32))), rng, game.decide)

    def situation(self, game: Game) -> str:
        state = course_of(game).state
        return (
            f"It was the {state.phase} of turn {state.turns + 1}, with the tokens at {game.position.tokens}."
        )


Player = Strategist | OwnPlayer

ROSTER = Roster(STRATEGIES, Strategist, OwnPlayer)


def seats_asked(game: Game, max_rounds: int) -> Iterator[int]:
    """The seat that must decide next, until the game ends or is cut off. The die is rolled in between."""
    course = course_of(game)
    while not game.outcome and course.state.round <= max_rounds:
        if course.state.phase == "roll":
            game.decide()
        else:
            yield turn.decider(course.state)


def player(who: PlayerLike, *, name: str | None = None) -> Player:
    """A player, which can be called as `player(game, rng)` for an answer to `game.decision`.

    Args:
        who: A built-in player's name, or a function of your own that takes `(game, rng)` and answers.
        name: What results call your own player. By default, the function's name.

    Example:
        >>> tirnoval.player(lambda game, rng: game.decision.options[-1], name="mine")
        <Player mine>
    """
    return ROSTER.player(who, name)
