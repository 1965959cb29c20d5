"""A row of results, as it comes back from a file."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from venables.common import checks
from venables.common.files.reading import check_version
from venables.common.options import options_of
from venables.common.runs.players import PlayerLike
from venables.common.runs.series import Series, Tally
from venables.common.seats import G
from venables.common.tables.columns import FORFEIT_COLUMNS, PLAYER_COLUMNS, SEATS
from venables.common.tables.spellings import MISSING_MARKS
from venables.common.words import never_a_formula
from venables.errors import VenablesError


class StoredRow:
    """Reads forgivingly: CSV and `concat` turn integers into floats, and gaps into NaN.

    `own_players` are asked again for a row that has no script.
    """

    def __init__(self, series: type[Series[G]], row: Any, own_players: Iterable[PlayerLike] = ()) -> None:
        self._series, self._schema = series, series.schema
        self._row = _cells_of(row)
        self._own_players = {who.name: who for who in map(series.roster.player, own_players)}
        if not self._schema.matches(self._row):
            raise VenablesError(
                f"The row lacks most columns of {self._schema.name}. Keep every column that simulate gives. "
                "Or is it a row of the other game?"
            )
        check_version(self["format_version"], self._schema.version, "table of results")
        self.seed, self.opening = (checks.integer(name, self[name], 0) for name in ("seed", "opening"))
        self.script: str | None = self._script()
        # Such a game stops where its script does, and its result is the referee's.
        self.is_forfeit = all(self.optional(column) for column in FORFEIT_COLUMNS)
        # An option that is newer than the row had its default then.
        version, added_in = self["format_version"], self._schema.added_in
        options = [name for name in options_of(self._schema.rules) if added_in.get(name, 0) <= version]
        self._unstated = [name for name in options if name not in self._row]
        stated = {name: value for name in options if (value := self.optional(name)) is not None}
        self.rules = self._schema.rules(**stated)

    def optional(self, column: str) -> Any:
        """None also if the value is from a user's column that only shares the name."""
        declared = self._schema.columns[column]
        is_ours = column in self._row and (not declared.shape or declared.fits(self._row[column]))
        return self[column] if is_ours else None

    def _script(self) -> str | None:
        """A game of a user's player cannot do without one, so there even a damaged one counts."""
        text = self._row.get(self._schema.script.name)
        if not isinstance(text, str) or text in ("", *MISSING_MARKS):
            return None
        if self._schema.columns[self._schema.script.name].fits(text):
            return text
        seats = self.optional(self._schema.seat_count) if self._schema.seat_count else self._schema.seats[-1]
        names = self.player_names(seats if isinstance(seats, int) else len(SEATS))
        return None if all(map(self._schema.is_built_in, filter(None, names))) else text

    def __getitem__(self, column: str) -> Any:
        if column not in self._row:
            raise VenablesError(f"The row has no column {column!r}. Keep every column that simulate gives.")
        value = self._row[column]
        if pd.isna(value) or value == "":
            return None
        value = value.item() if isinstance(value, np.generic) else value
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def players(self, seats: int, *, asked: bool) -> list[PlayerLike]:
        """Who sat where. If nobody will be `asked`, any built-in player can stand in."""
        if not asked:
            return [self._series.default_players[0]] * seats
        return [self._player(str(self[column])) for column in PLAYER_COLUMNS[:seats]]

    def player_names(self, seats: int) -> list[str]:
        return [str(self.optional(column) or "") for column in PLAYER_COLUMNS[:seats]]

    def _player(self, name: str) -> PlayerLike:
        name = never_a_formula(name)
        in_any_case = {own.casefold(): who for own, who in self._own_players.items()}
        if who := self._own_players.get(name) or in_any_case.get(name.casefold()):
            return who
        if not self._schema.is_built_in(name):
            raise VenablesError(
                f"{name!r} is a player of your own, and the row has no {self._schema.script.name}. "
                "Keep that column; or, for a row from before there was one, pass the player back as "
                "players=[...]."
            )
        return name

    def confirm(self, series: Series[G], tally: Tally) -> None:
        """Raise unless the rebuilt game's tally is what the row says."""
        rebuilt = series.cells_of(tally)
        if self.is_forfeit:
            rebuilt["result"] = self["result"]
        rebuilt["winner"] = self[f"{rebuilt['result']}_player"] if rebuilt["result"] in SEATS else None
        for column, value in rebuilt.items():
            if self[column] != value:
                cause = f"It has no column {self._unstated[0]!r}." if self._unstated else "Was it edited?"
                raise VenablesError(
                    f"Game {self['game']} of seed {self.seed} does not come out as its row says: "
                    f"{column} is {value!r}, not {self[column]!r}. {cause}"
                )


def _cells_of(row: Any) -> dict[Any, Any]:
    if isinstance(row, pd.DataFrame) and len(row) == 1:
        row = row.iloc[0]
    elif isinstance(row, tuple) and hasattr(row, "_asdict"):
        row = row._asdict()
    if not isinstance(row, pd.Series | Mapping):
        raise VenablesError(f"Expected one row, such as games.iloc[0], not a {type(row).__name__}.")
    return dict(reversed(list(row.items())))  # of two with one name, the first
