"""The rules of play, as pure functions of a position. No other part of the engine states one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from venables.classic.engine.board import Board, Targets
from venables.classic.engine.game_end import ends_by_stated_rule, game_end
from venables.classic.engine.icc import CURSOR_STEPS, Move
from venables.classic.engine.position import (
    NEW_TURN,
    Position,
    Trail,
    TurnSoFar,
    in_square_order,
    squares_of,
    turn_start,
)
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
from venables.errors import VenablesError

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


def outcome_of(position: Position, rules: Rules) -> Outcome | None:
    first, second = map(len, position.pieces)
    by_min_pieces = not ends_by_stated_rule(first, second)
    match game_end(first, second, rules.min_pieces):
        case "win":
            return Outcome("first", first, by_min_pieces)
        case "loss":
            return Outcome("second", second, by_min_pieces)
        case "draw":
            return Outcome("draw", 0, by_min_pieces)
    return None


def under_rules(position: Position, rules: Rules) -> Position:
    """The position without whatever these rules ignore. Everything else here expects it so."""
    if position.turn == NEW_TURN and rules.same_square:
        return position
    moves = position.turn.moves if rules.turn_limit else 0
    if rules.turn_limit and moves >= rules.turn_limit:
        raise VenablesError(
            f"The position's last field says that {moves} moves of this turn have been made, "
            f"so under a turn limit of {rules.turn_limit} it would be over."
        )
    trails = position.trails if rules.same_square else tuple(zip(squares_of(position.trails)))
    return replace(
        position, trails=trails, turn=TurnSoFar(moves, position.turn.is_quiet and rules.quiet_opening)
    )


def as_opening(position: Position, rules: Rules) -> Position:
    """The position as the one that a game begins from."""
    return replace(position, turn=position.turn._replace(is_quiet=True)) if rules.quiet_opening else position


def moves_left(turn: TurnSoFar, rules: Rules) -> int | None:
    """The most moves that the turn can still have, if there is a limit."""
    return rules.turn_limit and rules.turn_limit - turn.moves


def after_a_move(turn: TurnSoFar) -> TurnSoFar:
    """Under a turn limit, and for a move that does not end the turn."""
    return TurnSoFar(turn.moves + 1, turn.is_quiet)


def cursor_moves(rules: Rules) -> Mapping[Move, tuple[Move, ...]]:
    """For each cell of the ICC, the moves that a cursor there can make."""
    return _CURSOR_MOVES[rules.icc_wraps]


def legal_moves(position: Position, rules: Rules) -> tuple[Move, ...]:
    first, second = position.pieces
    if game_end(len(first), len(second), rules.min_pieces):
        return ()
    return cursor_moves(rules)[position.cursors.of(position.to_move)]


def resolve(position: Position, move: Move, rules: Rules) -> MoveResult:
    """The result of putting the cursor on `move`, whether or not the cursor can reach it."""
    board, pieces, side = position.board, position.pieces, position.to_move
    other = OTHER[side]
    enemies = pieces.of(other)
    steps, captured, sacrificed, blocked, reason, trails = effect_of(
        move, position.trails, enemies, board, rules, position.turn
    )

    if steps:
        pieces = pieces.having(side, squares_of(trails))
    if captured:
        pieces = pieces.having(other, tuple(enemy for enemy in enemies if enemy not in captured))
    cursors = position.cursors.having(side, move)
    if reason in TURN_GOES_ON:
        turn = after_a_move(position.turn) if rules.turn_limit else position.turn
        after = Position(board, pieces, cursors, side, trails, turn)
    else:
        after = turn_start(board, pieces, cursors, other)
    return MoveResult(move, steps, captured, sacrificed, blocked, reason, position, after)


def played_out(position: Position, moves: Iterable[Move], rules: Rules) -> tuple[MoveResult, ...]:
    """The results of a line that a search has found, so that it needs no checking."""
    results = []
    for move in moves:
        results.append(resolve(position, move, rules))
        position = results[-1].after
    return tuple(results)


def effect_of(
    move: Move,
    trails: tuple[Trail, ...],
    enemies: Collection[str],
    board: Board,
    rules: Rules,
    turn: TurnSoFar,
) -> Effect:
    """Step every piece on the "from" color at once, and judge whether the turn ends."""
    targets, spared = board.targets(rules.diagonals), enemies if turn.is_quiet else ()
    landings: dict[str, Trail] = {}
    blocked: list[Block] = []
    for trail in trails:
        if move not in targets[trail[-1]]:
            continue
        first_block = None
        for target in targets[trail[-1]][move]:
            rule = _blocking_rule(move, trail, target, trails, landings, spared, rules)
            if rule is None:
                landings[target] = trail
                break
            first_block = first_block or Block(trail[-1], target, rule)
        else:
            if first_block:
                blocked.append(first_block)

    if not landings:
        reason: Reason = _forced_end(trails, targets, spared, rules, turn) or "no_piece"
        return _new(Effect, ((), (), (), tuple(blocked), reason, trails))

    # All leave before any lands, so a teammate that moves too is not sacrificed.
    team = {trail[-1]: trail for trail in trails}
    for trail in landings.values():
        del team[trail[-1]]
    steps: list[Step] = []
    captured: list[str] = []
    sacrificed: list[str] = []
    for target, trail in landings.items():
        steps.append(_new(Step, (trail[-1], target)))
        if target in enemies:
            captured.append(target)
        elif target in team:
            sacrificed.append(target)
        team[target] = (*trail, target) if rules.same_square else (target,)
    after = in_square_order(list(team.values()))
    if end := game_end(len(after), len(enemies) - len(captured), rules.min_pieces):
        reason = end
    elif captured:
        reason = "capture"
    elif len(steps) == 1:
        reason = "one_piece"
    else:
        reason = _forced_end(after, targets, spared, rules, turn) or "several_pieces"
    return _new(Effect, (tuple(steps), tuple(captured), tuple(sacrificed), tuple(blocked), reason, after))


def is_quiet_shift(
    move: Move,
    trails: tuple[Trail, ...],
    enemies: Collection[str],
    targets: Targets,
    rules: Rules,
    *,
    or_several: bool,
) -> bool:
    """Whether it is plain, far sooner than by `effect_of`, that one piece moves and none captures."""
    ways, moves = 0, False
    for trail in trails:
        for target in targets[trail[-1]].get(move, ()):
            ways += 1
            if target in enemies or (ways > 1 and not or_several):
                return False
            moves = moves or not _blocking_rule(move, trail, target, trails, (), (), rules)
    return moves


def _blocking_rule(
    move: str,
    trail: Trail,
    target: str,
    team: tuple[Trail, ...],
    taken: Collection[str],
    spared: Collection[str],
    rules: Rules,
) -> BlockingRule | None:
    """The house rules come last, so that they are named only where no other rule applies."""
    if target in trail:
        return "same_square"
    if move[0] == move[1] and rules.same_color and target in squares_of(team):
        return "same_color"
    if target in taken:
        return "taken"
    if not rules.sacrifices and target in squares_of(team):
        return "sacrifices"
    return "quiet_opening" if target in spared else None


def _forced_end(
    trails: tuple[Trail, ...], targets: Targets, spared: Collection[str], rules: Rules, turn: TurnSoFar
) -> Reason | None:
    """What ends the turn after a move that would keep it: no piece can move, or the limit is reached."""
    for trail in trails:
        for move, squares in targets[trail[-1]].items():
            for target in squares:
                if not _blocking_rule(move, trail, target, trails, (), spared, rules):
                    return "turn_limit" if turn.moves + 1 == rules.turn_limit else None
    return "stuck"
