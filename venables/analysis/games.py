"""The games that there are, and which of them a table belongs to."""

from typing import Any

import pandas as pd

from venables.classic.description import ClassicDescription
from venables.common.description import Description
from venables.common.files.paths import PathLike
from venables.common.seats import Seated
from venables.common.tables.reading import read_table
from venables.common.tables.schema import Schema, game_of
from venables.tirnoval.description import TirnovalDescription

# From here on, shared code knows of a game only what both have.
_DESCRIPTIONS: tuple[Description[Any], ...] = ClassicDescription(), TirnovalDescription()
GAMES: dict[str, Description[Seated]] = {game.name: game for game in _DESCRIPTIONS}
# For a file that names neither game, this one's reader says what is wrong.
MAIN_GAME = GAMES[ClassicDescription.name]
_SCHEMAS = [game.series.schema for game in GAMES.values()]


def schema_of(table: pd.DataFrame) -> Schema | None:
    """None for a table that was made by hand, or cut down to a few columns. One of both games is refused."""
    return game_of(table, _SCHEMAS)


def read_results(path: PathLike) -> pd.DataFrame:
    """The games of either game's `simulate`, from a file, with their types restored.

    Args:
        path: A Parquet or CSV file. CSV may be as a spreadsheet saved it: with any of the usual separators,
            rows above the header, empty rows, other letter case, decimal commas and columns of your own.

    Example:
        >>> vn.simulate(20, seed=1).to_csv("games.csv", sep=";")
        >>> len(vn.read_results("games.csv"))
        20
    """
    return read_table(path, _SCHEMAS)
