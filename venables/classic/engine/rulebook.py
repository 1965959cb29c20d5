"""The rules of play, as pure functions of a position. No other part of the engine states one."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from venables.classic.engine.board import Board, Targets
from venables.classic.engine.icc import CURSOR_STEPS, Move
from venables.classic.engine.position import Position, Trail, in_square_order, squares_of, turn_start
from venables.classic.engine.result import (
    TURN_GOES_ON,
    Block,
    BlockingRule,
    MoveResult,
    Outcome,
    Reason,
    Step,
)
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import OTHER

_new = tuple.__new__  # makes a named tuple in half the time, which counts in every move
_CURSOR_MOVES = {
    wraps: {cursor: tuple(steps.values()) for cursor, steps in by_cursor.items()}
    for wraps, by_cursor in CURSOR_STEPS.items()
}


class Effect(NamedTuple):
    """What a move does to the pieces, whatever the cursor. `trails` are the mover's afterwards."""

    steps: tuple[Step, ...]
    captured: tuple[str, ...]
    sacrificed: tuple[str, ...]
    blocked: tuple[Block, ...]
    reason: Reason
    trails: tuple[Trail, ...]


def game_end(own: int, enemies: int) -> Literal["win", "loss", "draw"] | None:
    """How the game has ended for a side, by the numbers of pieces. None while it goes on."""
    if not enemies:
        return "win"
    if not own:
        return "loss"
    return "draw" if own == enemies == 1 else None


def outcome_of(position: Position) -> Outcome | None:
    first, second = map(len, position.pieces)
    match game_end(first, second):
        case "win":
            return Outcome("first", first)
        case "loss":
            return Outcome("second", second)
        case "draw":
            return Outcome("draw", 0)
    return None


def cursor_moves(rules: Rules) -> Mapping[Move, tuple[Move, ...]]:
    """For each cell of the ICC, the moves that a cursor there can make."""
    return _CURSOR_MOVES[rules.icc_wraps]


def legal_moves(position: Position, rules: Rules) -> tuple[Move, ...]:
    first, second = position.pieces
    if game_end(len(first), len(second)):
        return ()
    return cursor_moves(rules)[position.cursors.of(position.to_move)]


def resolve(position: Position, move: Move, rules: Rules) -> MoveResult:
    """The result of putting the cursor on `move`, whether or not the cursor can reach it."""
    board, pieces, side = position.board, position.pieces, position.to_move
    other = OTHER[side]
    enemies = pieces.of(other)
    steps, captured, sacrificed, blocked, reason, trails = effect_of(
        move, position.trails, enemies, board, rules
    )

    if steps:
        pieces = pieces.having(side, squares_of(trails))
    if captured:
        pieces = pieces.having(other, tuple(enemy for enemy in enemies if enemy not in captured))
    cursors = position.cursors.having(side, move)
    if reason in TURN_GOES_ON:
        after = Position(board, pieces, cursors, side, trails)
    else:
        after = turn_start(board, pieces, cursors, other)
    return MoveResult(move, steps, captured, sacrificed, blocked, reason, position, after)


def effect_of(
    move: Move, trails: tuple[Trail, ...], enemies: Collection[str], board: Board, rules: Rules
) -> Effect:
    """Step every piece on the "from" color at once, and judge whether the turn ends."""
    targets = board.targets(rules.diagonals)
    landings: dict[str, Trail] = {}
    blocked: list[Block] = []
    for trail in trails:
        if move not in targets[trail[-1]]:
            continue
        first_block = None
        for target in targets[trail[-1]][move]:
            rule = _blocking_rule(move, trail, target, trails, landings)
            if rule is None:
                landings[target] = trail
                break
            first_block = first_block or Block(trail[-1], target, rule)
        else:
            if first_block:
                blocked.append(first_block)

    if not landings:
        reason: Reason = "stuck" if _is_stuck(trails, targets) else "no_piece"
        return _new(Effect, ((), (), (), tuple(blocked), reason, trails))

    team = {trail[-1]: trail for trail in trails}
    steps: list[Step] = []
    captured: list[str] = []
    sacrificed: list[str] = []
    for target, trail in landings.items():
        steps.append(_new(Step, (trail[-1], target)))
        if target in enemies:
            captured.append(target)
        elif target in team:
            sacrificed.append(target)
        del team[trail[-1]]
        team[target] = (*trail, target)
    after = in_square_order(list(team.values()))
    reason = _reason(len(steps), len(captured), after, len(enemies) - len(captured), targets)
    return _new(Effect, (tuple(steps), tuple(captured), tuple(sacrificed), tuple(blocked), reason, after))


def _blocking_rule(
    move: str, trail: Trail, target: str, team: tuple[Trail, ...], taken: Collection[str]
) -> BlockingRule | None:
    if target in trail:
        return "same_square"
    if move[0] == move[1] and target in squares_of(team):
        return "same_color"
    if target in taken:
        return "taken"
    return None


def _reason(moved: int, captured: int, trails: tuple[Trail, ...], enemies: int, targets: Targets) -> Reason:
    if end := game_end(len(trails), enemies):
        assert end != "loss", "a piece that moves survives"
        return end
    if captured:
        return "capture"
    if moved == 1:
        return "one_piece"
    return "stuck" if _is_stuck(trails, targets) else "several_pieces"


def _is_stuck(trails: tuple[Trail, ...], targets: Targets) -> bool:
    for trail in trails:
        for move, squares in targets[trail[-1]].items():
            for target in squares:
                if not _blocking_rule(move, trail, target, trails, ()):
                    return False
    return True
