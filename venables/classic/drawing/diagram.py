"""`vn.diagram`: a figure of any game or position."""

from collections.abc import Sequence
from typing import TypedDict, Unpack, overload

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.classic.drawing.seated import seated_style
from venables.classic.drawing.style import DEFAULT_SHIELDS, Style, checked_shields
from venables.classic.drawing.table import Table, move_scene
from venables.classic.engine.game import Game, as_game
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.common.drawing.figure import figure_or_axes
from venables.common.seats import seating_of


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
    """Draw a game or a position.

    Args:
        game: A game, a position or its line. It is not changed.
        move: A legal move, to draw with its arrows and marks.
        ax: Axes to draw into, which are then returned. Without them, the result is a new Figure.
        rules: The variant, for a bare position. A game brings its own.
        trails: Show the squares that Same Square forbids.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.
        shields: The two teams' patterns, by name. By default, a game with seats keeps its own.

    Example:
        >>> figure = vn.diagram(vn.Game.new(seed=1), move="BR")
        >>> figure.savefig("opening.png")
    """
    game = as_game(game, rules)
    style = Style(palette, letters, checked_shields(shields))
    if shields is DEFAULT_SHIELDS:
        style = seated_style(style, seating_of(game))
    if move is None:
        scene = Table(game.position, game.rules, style, trails=trails).scene()
    else:
        scene = move_scene(game.preview(move), game.rules, style, trails=trails)
    return figure_or_axes(scene, ax)
