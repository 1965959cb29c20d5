"""Venables, as the shared code sees it."""

from collections.abc import Iterator

import pandas as pd

from venables.classic.engine.game import FORMAT, Game, load, split_turns
from venables.classic.engine.rules import Rules
from venables.classic.kernel.levels import MAX_MOVES, MAX_TURNS
from venables.classic.players.lookup import ROSTER
from venables.classic.simulation.rebuild import rebuild
from venables.classic.simulation.series import ClassicSeries
from venables.common.description import DRAW, INTEGER, TEXT, UNFINISHED, Column, Description
from venables.common.seats import seating_of
from venables.errors import VenablesError

_COUNTS = "points turns moves longest_turn first_captures second_captures first_sacrifices second_sacrifices"


def _check_paths(table: pd.DataFrame) -> None:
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


def _transcript(game: Game) -> Iterator[str]:
    seating = seating_of(game)
    yield f"Start: {game.start}"
    for number, turn in enumerate(split_turns(game.history), start=1):
        sacrificed = [square for result in turn for square in result.sacrificed]
        removed = {"captures": turn[-1].captured, "sacrifices": sacrificed}
        deeds = "".join(f", {verb} {' '.join(squares)}" for verb, squares in removed.items() if squares)
        first, second = map(len, turn[-1].after.pieces)
        moves = " ".join(result.move for result in turn)
        mover = f"{turn[0].side:6}"
        if seating:
            mover += f" {seating.at(turn[0].side).title}:"
        yield f"{number:4}. {mover} {moves}{deeds} ({first} v {second})"
    yield str(game.outcome or f"Unfinished: the {game.position.to_move} side is to move.")


VENABLES = Description(
    name="Venables",
    rules=Rules,
    roster=ROSTER,
    default_players=("random", "random"),
    seats=range(2, 3),
    endings=(DRAW, UNFINISHED),
    results_version=2,
    figures={
        **dict.fromkeys(_COUNTS.split(), INTEGER),
        "captured_first": Column("result", ("first", "second"), may_be_empty=True),
    },
    settings={"start": TEXT, "max_turns": INTEGER, "max_moves": INTEGER, "checksum": INTEGER},
    extras={},
    script="cursor_path",
    script_shape="[URDL]+$|[URDL]{8}",
    undealt="start",
    check_table=_check_paths,
    flags={
        "start": {"metavar": "LINE", "help": "Begin every game at this position."},
        "max_turns": {"type": int, "help": f"Cut a game off as unfinished. The default is {MAX_TURNS}."},
        "max_moves": {"type": int, "help": f"The same, by moves. The default is {MAX_MOVES}."},
    },
    series=ClassicSeries,
    rebuild=rebuild,
    record_format=FORMAT.name,
    load=load,
    transcript=_transcript,
)
