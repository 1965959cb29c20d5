"""The ideas of the game, as players name them. Each is one short test of a turn that has been played.

A test gives what shows the idea, such as a move or a square, and otherwise nothing.
"""

from collections.abc import Sequence

from venables.classic.coach.advice import passed, threats
from venables.classic.coach.exchanges import Exchange, captures
from venables.classic.coach.sight import SHIFT, Reach
from venables.classic.engine.icc import MOVES, Move
from venables.classic.engine.lines import CountedLine
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult, shifts_of
from venables.classic.engine.rulebook import legal_moves, played_out, resolve
from venables.classic.engine.rules import Rules

Turn = Sequence[MoveResult]
_ONE_SHIFT = Reach(1, SHIFT)


def free_walk(turn: Turn) -> bool:
    """The cursor walks over idle cells, and its first shift captures."""
    return len(turn) > 1 and len(shifts_of(turn)) == 1 and bool(turn[-1].captured)


def moving_together(turn: Turn) -> MoveResult | None:
    """The first shift that moves several pieces, and so keeps the turn."""
    return next((shift for shift in shifts_of(turn) if not shift.ends_turn), None)


def opened_cell(turn: Turn, rules: Rules) -> Move | None:
    """A cell that the cursor crosses after a shift, and that would have ended the turn at its start."""
    crossed = (result.move for result in turn[:-1] if not result.steps)
    return next((move for move in crossed if len(resolve(turn[0].before, move, rules).steps) == 1), None)


def double_capture(turn: Turn) -> bool:
    return len(turn[-1].captured) > 1


def attacker_taken(turn: Turn, rules: Rules, reach: Reach) -> str | None:
    """The square of a captured enemy that had been about to capture."""
    start = turn[0].before
    for threat in threats(start, rules, reach).values():
        squares = set(threat.effect.captured)
        for result in reversed(played_out(passed(start), threat.moves, rules)):
            origins = {step.target: step.origin for step in result.steps}
            squares = {origins.get(square, square) for square in squares}
        if attackers := sorted(squares & set(turn[-1].captured)):
            return attackers[0]
    return None


def out_of_the_walk(turn: Turn, rules: Rules) -> tuple[str, Move] | None:
    """A piece that lands beside an enemy, and the cell that would take it, which is beyond their walk."""
    after = turn[-1].after
    reached = {line.moves[-1] for line in captures(after, rules, _ONE_SHIFT)}
    landed = {step.target for result in turn for step in result.steps}
    cut_off = (resolve(after, move, rules) for move in MOVES if move not in reached)
    return next(((square, it.move) for it in cut_off for square in it.captured if square in landed), None)


def parked_for(turn: Turn, rules: Rules) -> CountedLine | None:
    """The capture that the cursor can walk to next turn, from where it stopped."""
    return next(iter(captures(passed(turn[-1].after), rules, _ONE_SHIFT)), None)


def even_trade(turn: Turn, exchange: Exchange) -> bool:
    """The turn captures, and its sacrifice or the reply evens the count again."""
    start = turn[0].before
    lead = len(start.trails) - len(start.pieces.of(start.to_move.other))
    return bool(turn[-1].captured) and exchange.in_the_end.lead == lead


def shut_in(position: Position, rules: Rules) -> bool:
    """Every cell beside the mover's cursor ends the turn."""
    moves = legal_moves(position, rules)
    return bool(moves) and all(len(resolve(position, move, rules).steps) == 1 for move in moves)
