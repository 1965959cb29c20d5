"""`vn.save_gif`, for a game of either kind."""

from venables.classic.drawing import animation as classic
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.common.files.paths import PathLike
from venables.tirnoval.drawing import animation as tirnoval
from venables.tirnoval.engine.game import Game as TirnovalGame


def save_gif(
    game: Game | TirnovalGame,
    path: PathLike,
    *,
    by: str | None = None,
    pace: float = 0.7,
    palette: str = "standard",
    letters: bool = True,
) -> None:
    """Write a game of Venables or of Tirnoval as an animated GIF.

    Args:
        game: The game to show, from its start.
        path: The file to write, whose name ends in .gif.
        by: "move" or "turn", for a frame each. By default, Tirnoval and games of over 300 moves go by turn.
        pace: The seconds that a frame stays.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> vn.save_gif(vn.scenario("win").game(), "win.gif")
    """
    if isinstance(game, TirnovalGame):
        tirnoval.save_gif(game, path, Style(palette, letters), pace, by)
    else:
        classic.save_gif(game, path, Style(palette, letters), pace, by)
