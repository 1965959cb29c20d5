"""`vn.save_gif`, for a game of either kind."""

from venables.analysis.games import GAMES, MAIN_GAME
from venables.classic.engine.game import Game
from venables.common.drawing.look import Look
from venables.common.files.paths import PathLike
from venables.tirnoval.engine.game import Game as TirnovalGame

USUAL_PACE = 0.7


def save_gif(
    game: Game | TirnovalGame,
    path: PathLike,
    *,
    by: str | None = None,
    pace: float = USUAL_PACE,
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
    kind = next((kind for kind in GAMES.values() if isinstance(game, kind.game_type)), MAIN_GAME)
    kind.save_gif(game, path, Look(palette, letters), pace, by)
