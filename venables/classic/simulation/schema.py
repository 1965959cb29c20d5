"""The table of results of Venables."""

from typing import TYPE_CHECKING

from venables.classic.engine.rules import Rules
from venables.classic.players.lookup import ROSTER
from venables.common.tables.columns import DRAW, INTEGER, TEXT, UNFINISHED, Column
from venables.common.tables.schema import Schema, Script
from venables.errors import VenablesError

if TYPE_CHECKING:
    import pandas as pd

_COUNTS = "points turns moves longest_turn first_captures second_captures first_sacrifices second_sacrifices"
_HOUSE_RULES = "turn_limit quiet_opening min_pieces same_square same_color sacrifices"


def _check_paths(table: "pd.DataFrame") -> None:
    """The script comes last, so nothing after it would show that it is cut short."""
    if "cursor_path" not in table or "moves" not in table:
        return
    due = table["cursor_path"].notna()
    for column in table.columns.intersection(["first_player", "second_player"]):
        names = table[column].dropna().unique()
        due |= table[column].isin([name for name in names if not ROSTER.is_built_in(name)])
    short = due & (table["cursor_path"].fillna("").astype(str).str.len() != table["moves"])
    if short.any():
        raise VenablesError(
            f"In row {short.idxmax()}, cursor_path lacks a letter for each move. Is the file cut off?"
        )


SCHEMA = Schema(
    name="Venables",
    version=3,
    rules=Rules,
    seats=range(2, 3),
    endings=(DRAW, UNFINISHED),
    figures={
        **dict.fromkeys(_COUNTS.split(), INTEGER),
        "captured_first": Column("result", ("first", "second"), may_be_empty=True),
    },
    settings={"start": TEXT, "max_turns": INTEGER, "max_moves": INTEGER, "checksum": INTEGER},
    added_in={"fair_deal": 2, **dict.fromkeys(_HOUSE_RULES.split(), 3)},
    script=Script("cursor_path", "[URDL]+$|[URDL]{8}"),
    is_built_in=ROSTER.is_built_in,
    check=_check_paths,
)
