"""`vn.handout`: a lesson of either game, as a PDF."""

from venables.analysis.games import GAMES, MAIN_GAME
from venables.common.files.paths import PathLike, as_path
from venables.common.files.reading import from_file
from venables.common.lessons.handout import file_of
from venables.common.lessons.lesson import game_in


def handout(
    lesson: PathLike | None, path: PathLike, *, palette: str = "standard", letters: bool = True
) -> None:
    """Write a lesson as an A4 PDF. Its answer key begins a sheet of its own.

    The built-in tutorial also gets a sheet of rules, to keep beside the board.

    Args:
        lesson: A lesson file of either game; or "venables" or "tirnoval", for that game's tutorial. None is
            "venables".
        path: The file to write, whose name ends in .pdf.
        palette: "standard", "colorblind", or "print" for gray on paper.
        letters: Whether colors carry their letters.

    Example:
        >>> with open("my.toml", "w") as file:
        ...     print("version = 1", file=file)
        ...     print("title = 'My lesson'", file=file)
        ...     print("page = [{ title = 'A win', scenario = 'win' }]", file=file)
        >>> vn.handout("my.toml", "my.pdf")
    """
    file = file_of(lesson, GAMES)
    game = str(lesson).lower() if file is None else from_file(file, game_in)
    GAMES.get(game, MAIN_GAME).handout(file, as_path(path), palette=palette, letters=letters)
