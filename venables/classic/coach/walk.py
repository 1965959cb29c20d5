"""Where the cursor can walk without moving a piece, and what it can play from there."""

from functools import lru_cache

from venables.classic.coach.exchanges import ALL_LINES
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import Lines
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rulebook import played_out
from venables.classic.engine.rules import Rules


@lru_cache(maxsize=16)
def walks(position: Position, rules: Rules) -> dict[Move, tuple[MoveResult, ...]]:
    """The shortest way to each idle cell in reach, and to each cell at their edge, with that cell played."""
    ways: dict[Move, tuple[Move, ...]] = {}
    for line in Lines(position, rules, ALL_LINES, shifts=1).counted():
        if line.effect.steps or not line.shifts:
            ways.setdefault(line.moves[-1], line.moves)
    return {cell: played_out(position, moves, rules) for cell, moves in ways.items()}


def is_idle(result: MoveResult) -> bool:
    """Under a turn limit, a cell that moves nothing may still end the turn."""
    return not result.steps and not result.ends_turn


def undo_walk(game: Game, floor: int) -> None:
    """Take back the idle moves that led here, but keep the game's first `floor` moves."""
    while len(game.history) > floor and is_idle(game.history[-1]):
        game.undo()
