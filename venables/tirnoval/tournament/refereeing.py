"""Tirnoval under a tournament's referee. An answer is one decision."""

from collections.abc import Sequence

from venables.common.refereeing import Cure, Made
from venables.common.runs.players import Player as AnyPlayer
from venables.common.runs.players import PlayerFunction
from venables.errors import VenablesError
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.players.lookup import OwnPlayer, Player, seats_asked

# Far lower than in a simulation, since each decision may take a player's whole allowance.
MAX_ROUNDS = 250
CURES = {
    "illegal": Cure(
        "Return one of game.decision.options. A player is asked for every kind of decision, not only for "
        "targets. These lines, at the top of play, take the usual choice for the others:",
        'if game.decision.kind != "target":\n    return game.decision.default',
    ),
    "time": Cure(
        "The limit is for each call of play. Look less far ahead, or play out fewer games. "
        "If a line is shown and lies in a loop, also make sure that the loop ends."
    ),
}


class TirnovalRefereedGame:
    answer = "decision"

    def __init__(self, game: Game) -> None:
        self.game, self._course = game, course_of(game)

    def next_seat(self) -> int | None:
        return next(seats_asked(self.game, MAX_ROUNDS), None)

    def own_player(self, function: PlayerFunction, name: str) -> OwnPlayer:
        return OwnPlayer(function, name)

    def play(self, player: AnyPlayer) -> None:
        assert isinstance(player, Player)
        player.act(self.game)

    def length(self) -> int:
        return len(self._course.steps)

    def steps_since(self, length: int) -> list[Made]:
        return [step.choice for step in self._course.steps[length:] if step.asked]

    def follow(self, steps: Sequence[Made]) -> None:
        for choice in steps:
            self.game.decide(choice)

    def accept(self, steps: Sequence[Made]) -> None:
        if len(steps) != 1:
            raise VenablesError("It is not one decision.")
        self.follow(steps)

    def circle(self) -> str:
        """A turn has only a few decisions, so it cannot go round in a circle."""
        return ""

    def is_endless(self, length: int) -> bool:
        return False
