"""The rules of play, as pure functions of a position."""

from collections.abc import Collection
from typing import NamedTuple

from venables.classic.engine.board import Targets
from venables.classic.engine.icc import LEGAL_MOVES, Move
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


class Effect(NamedTuple):
    """What a move does to the pieces, whatever the cursor. `trails` are the mover's afterwards."""

    steps: tuple[Step, ...]
    captured: tuple[str, ...]
    sacrificed: tuple[str, ...]
    blocked: tuple[Block, ...]
    reason: Reason
    trails: tuple[Trail, ...]


def outcome_of(position: Position) -> Outcome | None:
    first, second = map(len, position.pieces)
    if not second:
        return Outcome("first", first)
    if not first:
        return Outcome("second", second)
    if first == second == 1:
        return Outcome("draw", 0)
    return None


def legal_moves(position: Position, rules: Rules) -> tuple[Move, ...]:
    first, second = position.pieces
    if not first or not second or len(first) == len(second) == 1:  # as `outcome_of` would find, but sooner
        return ()
    return LEGAL_MOVES[rules.icc_wraps][position.cursors.of(position.to_move)]


def resolve(position: Position, move: Move, rules: Rules) -> MoveResult:
    """The result of putting the cursor on `move`, whether or not the cursor can reach it."""
    board, pieces, side = position.board, position.pieces, position.to_move
    other = OTHER[side]
    enemies = pieces.of(other)
    effect = effect_of(move, position.trails, enemies, board.targets(rules.diagonals))
    steps, captured, sacrificed, blocked, reason, trails = effect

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


def effect_of(move: Move, trails: tuple[Trail, ...], enemies: Collection[str], targets: Targets) -> Effect:
    """Step every piece on the "from" color at once, and judge whether the turn ends."""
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
        return Effect(
            (), (), (), tuple(blocked), "stuck" if _is_stuck(trails, targets) else "no_piece", trails
        )

    team = {trail[-1]: trail for trail in trails}
    steps: list[Step] = []
    captured: list[str] = []
    sacrificed: list[str] = []
    for target, trail in landings.items():
        steps.append(Step(trail[-1], target))
        if target in enemies:
            captured.append(target)
        elif target in team:
            sacrificed.append(target)
        del team[trail[-1]]
        team[target] = (*trail, target)
    after = in_square_order(list(team.values()))
    reason = _reason(len(steps), len(captured), after, len(enemies) - len(captured), targets)
    return Effect(tuple(steps), tuple(captured), tuple(sacrificed), tuple(blocked), reason, after)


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
    if enemies == 0:
        return "win"
    if enemies == len(trails) == 1:
        return "draw"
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
