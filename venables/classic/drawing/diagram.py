"""`vn.diagram`: a figure of any game or position."""

from collections.abc import Sequence
from typing import TypedDict, Unpack, overload

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.classic.drawing.style import DEFAULT_SHIELDS, checked_style
from venables.classic.drawing.table import Table, move_scene
from venables.classic.engine.game import Game, as_game
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.common.drawing.figure import figure_or_axes


class _Options(TypedDict, total=False):
    move: str | None
    rules: Rules | None
    trails: bool
    palette: str
    letters: bool
    shields: Sequence[str]


@overload
def diagram(game: Game | Position | str, *, ax: None = None, **options: Unpack[_Options]) -> Figure: ...
@overload
def diagram(game: Game | Position | str, *, ax: Axes, **options: Unpack[_Options]) -> Axes: ...
def diagram(
    game: Game | Position | str,
    *,
    move: str | None = None,
    ax: Axes | None = None,
    rules: Rules | None = None,
    trails: bool = True,
    palette: str = "standard",
    letters: bool = True,
    shields: Sequence[str] = DEFAULT_SHIELDS,
) -> Figure | Axes:
    """Draw a game, a position or a position's line. The game is not changed.

    move: a legal move, to draw with its arrows and marks.
    ax: draw into these axes and return them; without it, the result is a new Figure.
    rules: for a bare position; a game has its own.
    trails: show the squares that Same Square forbids.
    palette: "standard" or "colorblind".
    letters: put each color's letter on its squares and icons.
    shields: the two teams' patterns, by name.
    """
    game = as_game(game, rules)
    style = checked_style(palette, letters, shields)
    if move is None:
        scene = Table(game.position, game.rules, style, trails=trails).scene()
    else:
        scene = move_scene(game.preview(move), game.rules, style, trails=trails)
    return figure_or_axes(scene, ax)
