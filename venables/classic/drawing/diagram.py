"""`vn.diagram`: a figure of any game or position."""

from collections.abc import Sequence
from typing import TypedDict, Unpack, overload

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.classic.drawing.figures import position_scene
from venables.classic.drawing.marks import square_annotations
from venables.classic.drawing.seated import seated_style
from venables.classic.drawing.style import DEFAULT_SHIELDS, Style, checked_shields, figure_style
from venables.classic.engine.game import Game, as_game, replayed, split_turns
from venables.classic.engine.icc import split_moves
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.common import checks
from venables.common.drawing.annotations import Named
from venables.common.drawing.figure import figure_or_axes
from venables.common.files.reading import check_length
from venables.common.seats import seating_of
from venables.errors import VenablesError

_MOST_MOVES = 1_000


class _Options(TypedDict, total=False):
    move: str | Sequence[str] | None
    arrows: Named
    marks: Named
    icc: bool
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
    move: str | Sequence[str] | None = None,
    arrows: Named = (),
    marks: Named = (),
    icc: bool = True,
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
        move: A legal move, or the moves of a turn as in "GB BB BG", to draw with their arrows and marks.
        arrows: Arrows of your own, as in `["c3-c4"]`, or with labels as in `{"c3-c4": "?"}`.
        marks: Squares to frame, as in `["f2"]`, or with labels as in `{"f2": "1"}`.
        icc: Whether the ICCs stand beside the board.
        ax: Axes to draw into, which are then returned. Without them, the result is a new Figure.
        rules: The variant, for a bare position. A game brings its own.
        trails: Show the squares that Same Square forbids.
        palette: "standard", "colorblind", or "print" for a compact picture in gray.
        letters: Whether colors carry their letters.
        shields: The two teams' patterns, by name. By default, a game with seats keeps its own.

    Example:
        >>> figure = vn.diagram(vn.Game.new(seed=1), move="BR")
        >>> figure.savefig("opening.png")
    """
    game = as_game(game, rules)
    style, own = style_for(game, palette, letters, shields), square_annotations(arrows, marks)
    turn, icc = () if move is None else _turn(game, move), checks.flag("icc", icc)
    scene = position_scene(game.position, game.rules, style, turn, own, trails=trails, icc=icc)
    return figure_or_axes(style.finished(scene), ax)


def style_for(game: Game, palette: str, letters: bool, shields: Sequence[str]) -> Style:
    style = figure_style(palette, letters, checked_shields(shields))
    return seated_style(style, seating_of(game)) if shields is DEFAULT_SHIELDS else style


def _turn(game: Game, line: object) -> Sequence[MoveResult]:
    moves = split_moves(line) if isinstance(line, str) else line if isinstance(line, list | tuple) else ()
    if len(moves) <= 1:
        return (game.preview(moves[0] if moves else str(line)),)
    check_length(len(moves), _MOST_MOVES, "moves")
    turn, *later = split_turns(replayed(Game(game.position, rules=game.rules), moves).history)
    if later:
        raise VenablesError(
            f"The turn ends with move {len(turn)}, {turn[-1].move}, and a diagram shows one turn. "
            "For several, play them and use vn.strip."
        )
    return turn
