"""`vn.strip`: a game as a diagram for each turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from matplotlib.figure import Figure

from venables.classic.drawing.diagram import style_for
from venables.classic.drawing.figures import position_scene, summary
from venables.classic.drawing.printed import team_label
from venables.classic.drawing.style import DEFAULT_SHIELDS, Style
from venables.classic.drawing.turn import Turn
from venables.classic.engine.game import Game, split_turns
from venables.classic.engine.rules import Rules
from venables.common import checks
from venables.common.drawing.figure import grid_figure
from venables.common.drawing.scene import Group, Scene
from venables.common.drawing.typeset import column, gap, text_lines
from venables.errors import VenablesError

_MOST_TURNS, _MOST_COLUMNS = 60, 12
# Three of these make seven inches.
_WIDTH = 233
# A longer turn's caption counts its shifts, and leaves the moves to the picture.
_MOST_MOVES_SPELLED = 8


def strip(
    game: Game,
    *,
    turns: Iterable[int] | None = None,
    columns: int = 3,
    palette: str = "standard",
    letters: bool = True,
    shields: Sequence[str] = DEFAULT_SHIELDS,
) -> Figure:
    """Draw a game as a Figure with a numbered diagram for each turn. Three columns are seven inches wide.

    Args:
        game: The game to draw. It is not changed.
        turns: Which turns, counted from 1, and at most 60. By default, all.
        columns: How many diagrams stand side by side.
        palette: "standard", "colorblind", or "print" for gray on paper.
        letters: Whether colors carry their letters.
        shields: The two teams' names. By default, a game with seats keeps its own.

    Example:
        >>> len(vn.strip(vn.scenario("win").game(), palette="print").axes)
        1
    """
    played = split_turns(checks.instance("game", game, Game).history)
    if turns is not None and not isinstance(turns, Iterable):
        raise VenablesError(
            f"turns must be a list or a range, such as range(1, 7), not {checks.shown(turns)}."
        )
    wanted = list(islice(range(1, len(played) + 1) if turns is None else turns, _MOST_TURNS + 1))
    if not wanted or not played:
        raise VenablesError("There is no turn to draw. For a position, use vn.diagram.")
    if len(wanted) > _MOST_TURNS:
        raise VenablesError(f"A strip has at most {_MOST_TURNS} turns. Choose some, as in turns=range(1, 7).")
    numbers = [checks.integer("A turn of this game", number, 1, len(played)) for number in wanted]
    style = replace(style_for(game, palette, letters, shields), compact=True)
    scenes = [style.finished(_numbered(number, played[number - 1], game.rules, style)) for number in numbers]
    return grid_figure(scenes, min(checks.integer("columns", columns, 1, _MOST_COLUMNS), len(scenes)))


def _numbered(number: int, turn: Turn, rules: Rules, style: Style) -> Scene:
    side, board = turn[0].side, position_scene(turn[0].before, rules, style, turn, icc=False)
    title = f"{number}. {style.shields.of(side)}"
    heading = Scene(_WIDTH, 24, (Group((team_label(side, style, title, bold=True),), 20, 13),), f"{title}.")
    words = summary(turn, spells_moves=len(turn) <= _MOST_MOVES_SPELLED)
    caption = text_lines(words[0].upper() + words[1:], _WIDTH - 42, 13, leading=1.25)
    return column([heading, replace(board, description=""), *caption, gap(8)])
