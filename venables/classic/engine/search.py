"""A bounded search of one turn, for hints, exercises and puzzles. It needs no compiling."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from venables.classic.engine.game import Game, as_game, replayed
from venables.classic.engine.icc import CURSOR_STEPS, Move
from venables.classic.engine.position import Position, Trail, squares_of
from venables.classic.engine.result import TURN_GOES_ON
from venables.classic.engine.rulebook import Effect, effect_of
from venables.common import checks


class Line(NamedTuple):
    """Moves within one turn, and the effect of the last."""

    moves: tuple[Move, ...]
    effect: Effect


@dataclass(frozen=True)
class Turn:
    """A way to play out the turn: its moves, the pieces it removes, and the position it leaves."""

    moves: tuple[Move, ...]
    captures: int
    sacrifices: int
    position: Position

    def __repr__(self) -> str:
        return f"<Turn {' '.join(self.moves)}: captures {self.captures}, sacrifices {self.sacrifices}>"


class TurnSearch:
    """Yields a shortest line to each state that the turn can reach, shorter lines first.

    It stops after `nodes` lines, and then sets `cut_off`; `depth` limits a line's length.
    """

    def __init__(self, game: Game, nodes: int, depth: int | None = None) -> None:
        self._game, self._nodes, self._depth = game, nodes, depth
        self.cut_off = False

    def __iter__(self) -> Iterator[Line]:
        if self._game.outcome:
            return
        position, rules = self._game.position, self._game.rules
        enemies = frozenset(position.pieces.of(position.to_move.other))
        targets, cursor_steps = position.board.targets(rules.diagonals), CURSOR_STEPS[rules.icc_wraps]
        # What a cell does depends on the pieces and their trails, not on the way the cursor came.
        tried: dict[tuple[Trail, ...], set[Move]] = {}
        queue: deque[tuple[tuple[Move, ...], tuple[Trail, ...]]] = deque([((), position.trails)])
        allowance = self._nodes
        while queue:
            moves, trails = queue.popleft()
            if len(moves) == self._depth:
                return
            cells = tried.setdefault(trails, set())
            for move in cursor_steps[moves[-1] if moves else position.cursor].values():
                if move in cells:
                    continue
                if not allowance:
                    self.cut_off = True
                    return
                allowance -= 1
                cells.add(move)
                line = Line((*moves, move), effect_of(move, trails, enemies, targets))
                yield line
                if line.effect.reason in TURN_GOES_ON:
                    queue.append((line.moves, line.effect.trails))


def shortest_capture(game: Game | Position | str, *, nodes: int = 200_000) -> tuple[Move, ...] | None:
    """The fewest moves that capture in this turn; None if the first `nodes` states hold no capture.

    Args:
        game: A game, a position, or a position's line. It is left unchanged.
        nodes: The most states to look at.

    Example:
        >>> board = "/".join(["RGBYARGB"] * 8)
        >>> vn.shortest_capture(f"{board} a1,h8 b1,h1 RR RR 1")
        (Move.RG,)
    """
    search = TurnSearch(as_game(game), checks.integer("nodes", nodes, 1))
    return next((line.moves for line in search if line.effect.captured), None)


def best_turns(game: Game | Position | str, *, count: int = 5, nodes: int = 20_000) -> list[Turn]:
    """The `count` best ways to end this turn among its first `nodes` states, each by its shortest line.

    A win is best, then the lead in pieces; one against one is a draw, and worth a lead of none.

    Args:
        game: A game, a position, or a position's line. It is left unchanged.
        count: The most turns to return.
        nodes: The most states to look at.

    Example:
        >>> vn.best_turns(vn.Game.new(seed=17), count=1, nodes=500)
        [<Turn BY: captures 0, sacrifices 0>]
    """
    game, count = as_game(game), checks.integer("count", count, 1)
    return ranked(game, TurnSearch(game, checks.integer("nodes", nodes, 1)), count)


def worth(own: int, enemies: int) -> tuple[bool, int]:
    return not enemies, own - enemies


def ranked(game: Game, lines: Iterable[Line], count: int) -> list[Turn]:
    """The best of the lines that end the turn. They must come shortest first, as `TurnSearch` gives them."""
    own, enemies = len(game.position.trails), len(game.position.pieces.of(game.position.to_move.other))
    shortest: dict[object, Line] = {}
    for line in lines:
        if line.effect.reason not in TURN_GOES_ON:
            shortest.setdefault(squares_of(line.effect.trails), line)
    best_first = sorted(
        shortest.values(),
        key=lambda line: worth(len(line.effect.trails), enemies - len(line.effect.captured)),
        reverse=True,
    )
    return [
        Turn(moves, len(effect.captured), own - len(effect.trails), replayed(game.copy(), moves).position)
        for moves, effect in best_first[:count]
    ]
