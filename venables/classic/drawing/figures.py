"""A position for a figure or a sheet, with a move or a whole turn, and an author's own marks."""

from collections.abc import Sequence
from dataclasses import replace

from venables.classic.drawing import board, marks, printed
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table, describe
from venables.classic.drawing.turn import Turn, turn_marks, turn_route
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import SIDES, Side
from venables.common.drawing.annotations import NO_ANNOTATIONS, Annotations
from venables.common.drawing.scene import Group, Scene, Shape
from venables.common.words import abridged, counted, listed, spelled


def position_scene(
    position: Position,
    rules: Rules,
    style: Style,
    turn: Turn = (),
    own: Annotations = NO_ANNOTATIONS,
    *,
    trails: bool = True,
    icc: bool = True,
    sides: Sequence[Side] = SIDES,
) -> Scene:
    """The board as the `turn` finds it. With a turn, or if compact, it has only the mover's ICC."""
    side, on_board = position.to_move, [*_turn_marks(turn, style), marks.own_marks(own, style)]
    is_single = len(turn) == 1
    if not icc or style.compact:
        trail_marks = marks.trail_marks(position.trails if trails else (), compact=style.compact)
        layers = board.squares(position.board, style), trail_marks, board.pieces(position, style)
        scene = _board_alone(Group((*layers, *on_board, board.letters(position, style))), style)
        scene = printed.beside_icc(scene, position, rules, style, turn) if icc else scene
    elif turn:
        shown = (
            replace(position, cursors=position.cursors.having(side, turn[0].move)) if is_single else position
        )
        activity = f"plays {turn[0].move if is_single else counted(len(turn), 'move')}"
        table = Table(shown, rules, style, (side,), trails=trails, activity=activity)
        table.on_board(*on_board)
        table.on_icc(side, turn_route(turn, style))
        table.below_icc(side, marks.legend(turn, trails and any(len(trail) > 1 for trail in position.trails)))
        scene = table.scene()
    else:
        table = Table(position, rules, style, sides, trails=trails)
        table.on_board(*on_board)
        scene = table.scene()
    words = str(turn[0]) if is_single else describe(position, style)
    told = f"{style.shields.of(side)} plays {summary(turn)}" if len(turn) > 1 else ""
    return replace(scene, description=" ".join(filter(None, (words, told, str(own)))))


def _turn_marks(turn: Turn, style: Style) -> list[Shape]:
    if len(turn) == 1 and not style.compact:
        return [marks.move_marks(turn[0], landed=False)]
    return [turn_marks(turn, style)] if turn else []


def _board_alone(drawn: Group, style: Style) -> Scene:
    scale, margin = (board.COMPACT_SCALE, 15) if style.compact else (1, 20)
    side = board.BOARD * scale
    return Scene(margin + side + 5, side + margin + 8, (Group((drawn,), margin, 6, scale),))


def summary(turn: Turn, *, spells_moves: bool = True) -> str:
    """The moves, or else the number of shifts, and what came of them."""
    shifts = spelled(sum(bool(move.steps) for move in turn), "shift")
    deeds = [abridged([move.move for move in turn]) if spells_moves else shifts]
    if turn[-1].captured:
        deeds.append(f"takes {listed(turn[-1].captured)}")
    if sacrificed := [square for move in turn for square in move.sacrificed]:
        deeds.append(f"sacrifices {listed(sacrificed)}")
    if len(deeds) == 1 and len(steps := turn[-1].steps) == 1:
        deeds.append(f"ends with {steps[0].origin} to {steps[0].target}")
    if ending := {"win": "wins", "loss": "loses", "draw": "draws"}.get(turn[-1].reason):
        deeds.append(ending)
    return f"{', '.join(deeds)}."
