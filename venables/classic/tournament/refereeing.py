"""Venables under a tournament's referee. An answer is a whole turn."""

from collections.abc import Sequence

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.sides import SIDES
from venables.classic.players.levels import Level
from venables.classic.players.own import MAX_TURN_LENGTH, OwnPlayer, circle_in
from venables.common.refereeing import Cure, Made
from venables.common.runs.players import Player, PlayerFunction
from venables.common.runs.seeds import Stream
from venables.errors import VenablesError

# Far lower than in a simulation, since each turn may take a player's whole allowance.
MAX_TURNS = 500
# Two players who cannot finish each other off are stopped after so many turns without a capture.
QUIET_TURNS = 80
_MOVES: dict[Made, Move] = {move.value: move for move in Move}  # quicker than parsing each
CURES = {
    "illegal": Cure(
        "Every path through play must return one of game.legal_moves(), or a list of moves that stops where "
        "the turn ends. If you try moves on game, take them back before you ask it which are legal."
    ),
    "time": Cure(
        "The limit covers all calls of play in one turn together, and a turn may have dozens of moves. "
        "Search less deeply, or search once and return all the moves of the turn as a list. "
        "If a line is shown and lies in a loop, also make sure that the loop ends."
    ),
    "endless": Cure(
        "A move that shifts no piece keeps the turn. So a player to which every ending looks bad can put it "
        "off for ever, even if it breaks ties at random. The limit of time covers all those calls together. "
        "These lines, at the top of play, bring a long turn to an end:",
        "latest = game.history[-20:]\n"
        "if len(latest) == 20 and not any(move.ends_turn for move in latest):\n"
        "    return rng.choice(game.legal_moves())",
    ),
}


class ClassicRefereedGame:
    answer = "turn"

    def __init__(self, game: Game, stream: Stream) -> None:
        self.game, self._stream = game, stream
        self._turns = self._turns_at_capture = 0

    def next_seat(self) -> int | None:
        if self.game.outcome or self._turns in (MAX_TURNS, self._turns_at_capture + QUIET_TURNS):
            return None
        return SIDES.index(self.game.position.to_move)

    def own_player(self, function: PlayerFunction, name: str) -> OwnPlayer:
        return OwnPlayer(function, name)

    def play(self, player: Player) -> None:
        if isinstance(player, OwnPlayer):
            player.play_turn(self.game, self._stream)
        else:
            assert isinstance(player, Level)
            self.follow(player.plan(self.game, self._stream))

    def length(self) -> int:
        return len(self.game.history)

    def steps_since(self, length: int) -> list[Made]:
        return [result.move.value for result in self.game.history[length:]]

    def follow(self, steps: Sequence[Made]) -> None:
        for move in steps:
            result = self.game.play(_MOVES.get(move) or Move.parse(move))
            if result.ends_turn:
                self._turns += 1
            if result.captured:
                self._turns_at_capture = self._turns

    def accept(self, steps: Sequence[Made]) -> None:
        before = self._turns
        self.follow(steps)
        if self._turns != before + 1 or not self.game.history[-1].ends_turn:
            raise VenablesError("It is not one whole turn.")

    def circle(self) -> str:
        return circle_in(self.game)

    def is_endless(self, length: int) -> bool:
        return self.length() - length >= MAX_TURN_LENGTH
