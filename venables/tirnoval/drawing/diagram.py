"""Tirnoval as figures: any game, and a board to print."""

from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.common import checks
from venables.common.drawing.annotations import Named
from venables.common.drawing.figure import figure_or_axes, to_figure
from venables.common.drawing.look import Look
from venables.common.drawing.typeset import scaled
from venables.tirnoval.drawing.board import board_scene
from venables.tirnoval.drawing.marks import own_marks, tile_annotations
from venables.tirnoval.engine.board import Board, resolve_board
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.engine.state import State

_MILLIMETERS_A_UNIT = 0.254


def diagram(
    game: Game,
    *,
    arrows: Named = (),
    marks: Named = (),
    ax: Axes | None = None,
    palette: str = "standard",
    letters: bool = True,
) -> Figure | Axes:
    """Draw a game's position.

    Args:
        game: The game to draw. It is not changed.
        arrows: Arrows or paths of your own, as in `["1D-2N"]` or `"green-1D-2N"`, where a color is its start
            area. A dict gives them labels.
        marks: Tiles to frame, as in `["3I"]`, or with labels as in `{"3I": "1"}`.
        ax: Axes to draw into, which are then returned. Without them, the result is a new Figure.
        palette: "standard", "colorblind", or "print" for gray on paper.
        letters: Whether colors carry their letters.

    Example:
        >>> tirnoval.diagram(tirnoval.Game(seed=1)).savefig("start.png")
    """
    state = course_of(checks.instance("game", game, Game)).state
    look, own = Look(palette, letters), tile_annotations(arrows, marks)
    scene = board_scene(state, look, [own_marks(own, look)])
    return figure_or_axes(look.finished(replace(scene, description=f"{scene.description} {own}".strip())), ax)


def printable_board(
    *, board: Board | None = None, width_mm: float = 410, palette: str = "standard"
) -> Figure:
    """A Figure of an empty board, to print and play on with real beads.

    Args:
        board: A layout of notches other than the default one.
        width_mm: The printed width, from 100 to 1,200 millimeters. The default fits A2 paper.
        palette: "standard", "colorblind", or "print" for gray on paper.

    Example:
        >>> tirnoval.printable_board(width_mm=280).savefig("board.pdf")
    """
    look = Look(palette, True)
    scene = look.finished(board_scene(emptied(State((), Rules(), resolve_board(board))), look))
    width = checks.number("width_mm", width_mm, 100, 1_200) / _MILLIMETERS_A_UNIT
    return to_figure(scaled(scene, width / scene.width))


def emptied(state: State) -> State:
    state.marbles = [""] * len(state.marbles)
    return state
