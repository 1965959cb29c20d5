"""The post's three lost pictures, reconstructed."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.common import checks
from venables.common.drawing.figure import figure_or_axes
from venables.common.drawing.look import Look
from venables.common.drawing.scene import Scene
from venables.common.drawing.typeset import captioned
from venables.common.files.paths import bundled
from venables.common.words import counted
from venables.tirnoval.drawing.board import board_scene
from venables.tirnoval.drawing.diagram import emptied
from venables.tirnoval.drawing.marks import own_marks, tile_annotations
from venables.tirnoval.engine.board import CENTER, COLORS, LETTERS, NAMES, Board, layout_of
from venables.tirnoval.engine.game import course_of, load
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.engine.state import State

PICTURES = ("empty", "setup", "quick_win")


def illustration(
    name: str, *, ax: Axes | None = None, palette: str = "standard", letters: bool = True
) -> Figure | Axes:
    """A reconstruction of one of the post's lost pictures.

    Args:
        name: "empty", "setup" or "quick_win".
        ax: Axes to draw into, which are then returned. Without them, the result is a new Figure.
        palette: "standard", "colorblind", or "print" for gray on paper.
        letters: Whether colors carry their letters.

    Example:
        >>> tirnoval.illustration("setup").savefig("setup.png")
    """
    scene = illustration_scene(checks.choice("picture", name, PICTURES), Look(palette, letters))
    return figure_or_axes(scene, ax)


def illustration_scene(name: str, look: Look) -> Scene:
    state = State(COLORS, Rules(), Board.default())
    if name == "empty":
        notches = sum(map(len, layout_of(state.board)))
        title = "The empty board"
        caption = f"{len(state.board.tiles)} tiles with {notches} notches, in this project's own layout."
        scene = board_scene(emptied(state), look)
    elif name == "setup":
        each = "".join(state.marbles).count(LETTERS["green"])
        title = "Ready to play"
        caption = f"{each} marbles of each color, and {state.rules.center} in the center."
        scene = board_scene(state, look)
    else:
        game = load(bundled("data/tirnoval-quick-win.json"))
        targets = [str(result.choices["target"]) for result in game.history]
        path = targets[: targets.index(NAMES[CENTER]) + 1]
        failures = len([result for result in game.history if not result.captured])
        times = "once" if failures == 1 else counted(failures, "time")
        title = "A quick win"
        caption = (
            f"Green takes {'-'.join(path)}, fails at the center {times} and goes home, then "
            f"returns with the marbles gathered there. {game.outcome} It took {len(targets)} turns."
        )
        scene = board_scene(
            course_of(game).state, look, [own_marks(tile_annotations([("green", *path)], ()), look)]
        )
    return look.finished(captioned(scene, f"{title} (reconstruction)", caption))
