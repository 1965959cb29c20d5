"""Tirnoval as figures: any game, the post's three pictures, and a board to print."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.classic.drawing.style import Style, checked_style
from venables.common import checks
from venables.common.drawing.figure import figure_or_axes, to_figure
from venables.common.drawing.scene import Scene
from venables.common.drawing.typeset import captioned, scaled
from venables.common.files.paths import bundled
from venables.common.words import counted
from venables.tirnoval.drawing.board import board_scene, path_marks
from venables.tirnoval.engine.board import COLORS, LETTERS, Board, layout_of, parse_tile, resolve_board
from venables.tirnoval.engine.game import Game, course_of, load
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.engine.state import State

PICTURES = ("empty", "setup", "quick_win")
_MILLIMETERS_A_UNIT = 0.254


def diagram(
    game: Game, *, ax: Axes | None = None, palette: str = "standard", letters: bool = True
) -> Figure | Axes:
    """A Figure of a game's position; or, with `ax`, those axes."""
    state = course_of(checks.instance("game", game, Game)).state
    return figure_or_axes(board_scene(state, checked_style(palette, letters)), ax)


def illustration(
    name: str, *, ax: Axes | None = None, palette: str = "standard", letters: bool = True
) -> Figure | Axes:
    """A reconstruction of one of the post's lost pictures: "empty", "setup" or "quick_win"."""
    return figure_or_axes(
        illustration_scene(checks.choice("picture", name, PICTURES), checked_style(palette, letters)), ax
    )


def printable_board(
    *, board: Board | None = None, width_mm: float = 410, palette: str = "standard"
) -> Figure:
    """An empty board for real beads, as wide as A2 paper by default. Keep it with `.savefig("board.pdf")`."""
    scene = board_scene(_emptied(State((), Rules(), resolve_board(board))), checked_style(palette, True))
    return to_figure(
        scaled(scene, checks.number("width_mm", width_mm, 100, 1_200) / _MILLIMETERS_A_UNIT / scene.width)
    )


def illustration_scene(name: str, style: Style) -> Scene:
    state = State(COLORS, Rules(), Board.default())
    if name == "empty":
        notches = sum(map(len, layout_of(state.board)))
        title = "The empty board"
        caption = f"{len(state.board.tiles)} tiles with {notches} notches, in this project's own layout."
        scene = board_scene(_emptied(state), style)
    elif name == "setup":
        each = "".join(state.marbles).count(LETTERS["green"])
        title = "Ready to play"
        caption = f"{each} marbles of each color, and {state.rules.center} in the center."
        scene = board_scene(state, style)
    else:
        game = load(bundled("data/tirnoval-quick-win.json"))
        targets = [str(result.choices["target"]) for result in game.history]
        path = targets[: targets.index("6") + 1]
        failures = sum(not result.captured for result in game.history)
        times = "once" if failures == 1 else counted(failures, "time")
        title = "A quick win"
        caption = (
            f"Green takes {'-'.join(path)}, fails at the center {times} and goes home, then "
            f"returns with the marbles gathered there. {game.outcome} It took {len(targets)} turns."
        )
        scene = board_scene(course_of(game).state, style, [path_marks("green", list(map(parse_tile, path)))])
    return captioned(scene, f"{title} (reconstruction)", caption)


def _emptied(state: State) -> State:
    state.marbles = [""] * len(state.marbles)
    return state
