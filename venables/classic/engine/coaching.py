"""Advice drawn from the turn search: hints, threats and missed captures. All of it is quick and bounded."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position, turn_start
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.engine.search import Turn, TurnSearch, ranked, worth

THREAT_DEPTH = 4
_HINT_NODES = 3_000
_REVIEW_NODES = 2_000
# A longer line is more than a person could be expected to see.
_REVIEW_DEPTH = 8


class Hint(NamedTuple):
    """The shortest capture, if one was found. `certain` is False if the search gave up."""

    route: tuple[Move, ...]
    certain: bool


@lru_cache(maxsize=64)
def hint(position: Position, rules: Rules) -> Hint:
    search = TurnSearch(Game(position, rules=rules), _HINT_NODES)
    route = next((line.moves for line in search if line.effect.captured), ())
    return Hint(route, not search.cut_off)


def threats(position: Position, rules: Rules) -> dict[str, int]:
    """The mover's pieces that the opponent could take if the turn passed now, and in how many moves."""
    passed = turn_start(position.board, position.pieces, position.cursors, position.to_move.other)
    fewest: dict[str, int] = {}
    for line in TurnSearch(Game(passed, rules=rules), _HINT_NODES, THREAT_DEPTH):
        for square in line.effect.captured:
            fewest.setdefault(square, len(line.moves))
    return fewest


def missed_capture(turn: Sequence[MoveResult], rules: Rules) -> Turn | None:
    """The best short line that captures, if it leaves the mover better off than a finished turn did."""
    if not turn[-1].ends_turn:
        return None
    side, game = turn[0].side, Game(turn[0].before, rules=rules)
    captures = (line for line in TurnSearch(game, _REVIEW_NODES, _REVIEW_DEPTH) if line.effect.captured)
    best = ranked(game, captures, 1)

    def result(position: Position) -> tuple[bool, int]:
        return worth(len(position.pieces.of(side)), len(position.pieces.of(side.other)))

    return best[0] if best and result(best[0].position) > result(turn[-1].after) else None
