"""Hints and threats. They look as far as the review does, so the three always agree."""

from typing import NamedTuple

from venables.classic.coach.exchanges import Exchange, best_exchange, captures, weigh
from venables.classic.coach.sight import Sight
from venables.classic.engine.game import Game, split_turns
from venables.classic.engine.lines import Lines
from venables.classic.engine.position import Position, turn_start
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.rules import Rules
from venables.common.words import spelled

# For a turn that cannot be ended within sight.
_FURTHER_LINES = 5_000


class Hint(NamedTuple):
    """`is_too_late` says that the moves of this turn so far have cost something, which Undo would mend."""

    exchange: Exchange
    is_too_late: bool

    @property
    def prospect(self) -> str:
        """What there is to find, without the way to it."""
        exchange, taken = self.exchange, len(self.exchange.line.effect.captured)
        distance = spelled(len(exchange.line.moves), "move")
        if exchange.at_once.end == "loss":
            return "Every turn in sight loses the game."
        if exchange.at_once.end:
            return f"A {exchange.at_once.end} is {distance} away."
        if taken:
            what = "A capture" if taken == 1 else f"A capture of {spelled(taken, 'piece')}"
            return f"{what} is {distance} away{', though it costs something' if exchange.reply else ''}."
        if exchange.reply:
            return f"Every turn in sight loses something. The least costly takes {distance}."
        quiet = "safe" if exchange.is_safe else "sound"
        return f"Nothing in sight is worth taking. A {quiet} turn takes {distance}."


def hint(game: Game, sight: Sight) -> Hint | None:
    """The best way to end the turn. None if no end can be found, as when the game is over."""
    position, rules = game.position, game.rules
    exchange = best_exchange(position, rules, sight)
    if exchange is None or exchange.at_once.end == "loss":
        exchange = _first_ending(position, rules, sight) or exchange
    if exchange is None:
        return None
    is_under_way = bool(game.history) and not game.history[-1].ends_turn
    at_start = best_exchange(split_turns(game.history)[-1][0].before, rules, sight) if is_under_way else None
    return Hint(exchange, at_start is not None and at_start.value > exchange.value)


def _first_ending(position: Position, rules: Rules, sight: Sight) -> Exchange | None:
    """The shortest line that ends the turn without losing the game."""
    shunned = (*TURN_GOES_ON, "loss")
    lines = (line for line in Lines(position, rules, _FURTHER_LINES) if line.effect.reason not in shunned)
    return next((weigh(position, line, rules, sight) for line in lines), None)


def threats(position: Position, rules: Rules, sight: Sight) -> dict[str, int]:
    """The mover's pieces that the opponent could take if the turn passed now, and in how many moves."""
    passed = turn_start(position.board, position.pieces, position.cursors, position.to_move.other)
    fewest: dict[str, int] = {}
    for line in captures(passed, rules, sight.reply):
        for square in line.effect.captured:
            fewest.setdefault(square, len(line.moves))
    return fewest
