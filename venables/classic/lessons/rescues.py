"""The puzzles called "save your piece": random positions in which one piece is about to be taken."""

from dataclasses import replace

from venables.classic.coach.advice import threats
from venables.classic.coach.exchanges import best_exchange, captures, endings, weigh
from venables.classic.coach.sight import FIVE_MOVES
from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES
from venables.classic.engine.opening import deal
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.lessons.coached import coached_turn
from venables.classic.lessons.exercise import Exercise
from venables.common.runs.seeds import PUZZLES, Stream
from venables.common.words import spelled

RESCUE = "save your piece"
# A seed must keep its puzzles, so none of these may change.
_SIGHT, _TEAMS, _LONGEST_THREAT, _PARS = FIVE_MOVES, (3, 4, 5), 3, (2, 3, 4)
_CURSORS_TRIED = 8


def rescue(seed: int, number: int) -> Exercise:
    stream = Stream(seed, number, PUZZLES)
    while True:
        rules = Rules(pieces=_TEAMS[stream.below(len(_TEAMS))])
        dealt = deal(stream.next(), 0, rules)
        threatened = {square: len(it.moves) for square, it in threats(dealt, rules, _SIGHT.reply).items()}
        if len(threatened) != 1 or max(threatened.values()) > _LONGEST_THREAT:
            continue
        ((square, moves),) = threatened.items()
        # A threat is rare, and does not depend on the learner's cursor. So try several for each one found.
        for _ in range(_CURSORS_TRIED):
            cursors = dealt.cursors.having(dealt.to_move, MOVES[stream.below(len(MOVES))])
            position = replace(dealt, cursors=cursors)
            if _only_safety_will_do(position, rules):
                threat = f"your opponent threatens to take it in {spelled(moves, 'move')}"
                task = f"Save your piece on {square}: {threat}. Leave no piece open within {_SIGHT.reply}."
                return replace(coached_turn(Game(position, rules=rules), _SIGHT, task), at_stake=(square,))


def _only_safety_will_do(position: Position, rules: Rules) -> bool:
    """Whether the right turns in sight are just the quiet, safe ones, and most turns are wrong."""
    if captures(position, rules, _SIGHT.turn):
        return False
    best = best_exchange(position, rules, _SIGHT)
    if best is None or len(best.line.moves) not in _PARS:
        return False
    teams, lines, right = tuple(map(len, position.pieces)), endings(position, rules, _SIGHT.turn), 0
    for line in lines:
        exchange = weigh(position, line, rules, _SIGHT, to_beat=best.value - 1)
        if exchange.value >= best.value:
            if not exchange.is_safe or (exchange.at_once.own, exchange.at_once.enemies) != teams:
                return False
            right += 1
    return 2 * right < len(lines)
