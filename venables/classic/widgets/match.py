"""A series of games between two seats, the left one (0) and the right one (1)."""

from dataclasses import dataclass

from venables.classic.engine.game import Game
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side


@dataclass(frozen=True)
class _Round:
    game: Game
    left_side: Side


class Match:
    """Keeps every game, so that the score follows from them and a new game can be taken back."""

    def __init__(self, game: Game, seed: int, left_side: Side = Side.FIRST) -> None:
        self.seed = seed
        self._rounds = [_Round(game, left_side)]

    @property
    def game(self) -> Game:
        return self._rounds[-1].game

    @property
    def number(self) -> int:
        return len(self._rounds)

    @property
    def sides(self) -> tuple[Side, Side]:
        """The side that each seat has in this game."""
        left = self._rounds[-1].left_side
        return left, left.other

    @property
    def score(self) -> tuple[int, int]:
        left = right = 0
        for played in self._rounds:
            outcome = played.game.outcome
            if outcome and outcome.result == played.left_side:
                left += outcome.points
            elif outcome:
                right += outcome.points
        return left, right

    def next_game(self, rules: Rules, left_side: Side | None = None) -> None:
        """Deal the seed's next opening. Unless told otherwise, the seats swap sides."""
        self.continue_with(Game(deal(self.seed, self.number, rules), rules=rules), left_side or self.sides[1])

    def continue_with(self, game: Game, left_side: Side) -> None:
        self._rounds.append(_Round(game, left_side))

    def drop_game(self) -> None:
        """Return to the game before, if there is one."""
        if self.number > 1:
            self._rounds.pop()
