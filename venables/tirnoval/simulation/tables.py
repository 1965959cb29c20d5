"""The turns of many games as one table. The games are played again to make it."""

from collections.abc import Hashable, Iterator, Mapping

import pandas as pd

from venables.common import checks
from venables.common.runs.stored import StoredRow
from venables.common.tables.columns import PLAYER_COLUMNS, SEATS
from venables.errors import VenablesError
from venables.tirnoval.engine.board import CENTER, NAMES, parse_tile
from venables.tirnoval.engine.course import PlayedPhase
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.engine.state import FACES
from venables.tirnoval.simulation.rebuild import rebuild
from venables.tirnoval.simulation.series import TirnovalSeries

MAX_TURNS = 1_000_000
_KEPT_COLUMNS = ["seed", "game", "opening", "result"]
_TYPES = {
    "row": "int64",
    "turn": "int64",
    "side": "category",
    "player": "category",
    "color": "category",
    "target": "category",
    "army": "int64",
    "recruits": "Int64",
    "resistance": "Int64",
    "odds": "Float64",
    "roll": "Int64",
    "captured": "boolean",
    "carried": "Int64",
    "center_left": "int64",
}


def table_of_turns(games: object) -> pd.DataFrame:
    table = checks.instance("games", games, pd.DataFrame, "For one game, pass games.iloc[[i]].")
    if missing := [column for column in (*_KEPT_COLUMNS, "colors", "turns") if column not in table]:
        raise VenablesError(f"The table has no column {missing[0]!r}. It must be one of Tirnoval's games.")
    if (count := int(table["turns"].sum())) > MAX_TURNS:
        raise VenablesError(
            f"These games have {count:,} turns, and the limit is {MAX_TURNS:,}. Take a sample."
        )
    rows = [turn for place, row in enumerate(table.to_dict("records")) for turn in _turns_of(place, row)]
    turns = pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)
    return pd.concat([turns, table[_KEPT_COLUMNS].iloc[turns["row"]].reset_index(drop=True)], axis="columns")


def _turns_of(place: int, row: Mapping[Hashable, object]) -> Iterator[dict[str, object]]:
    course = course_of(rebuild(StoredRow(TirnovalSeries, row)))
    played = course.turns()
    ends = [*(turn[0].before for turn in played[1:]), course.state]
    for number, (turn, after) in enumerate(zip(played, ends, strict=False), start=1):
        state = turn[0].before
        if after.turns > state.turns:  # a saved game may stop within a turn
            seat = state.seat
            who = {"side": SEATS[seat], "player": row[PLAYER_COLUMNS[seat]], "color": state.colors[seat]}
            left = 0 if CENTER in after.tokens else len(after.marbles[CENTER])
            yield {
                "row": place,
                "turn": number,
                **who,
                "army": state.army(seat),
                "center_left": left,
            } | _attack(turn)


def _attack(turn: list[PlayedPhase]) -> dict[str, object]:
    """Nothing, for a pass."""
    phases = {step.before.phase: step for step in turn}
    if "target" not in phases:
        return {}
    state, tile = phases["target"].before, parse_tile(phases["target"].choice)
    army, (recruits, resistance) = state.army(state.seat), state.prospects(tile)
    if "defense" in phases and isinstance(brought := phases["defense"].choice, int):
        resistance += brought + 1  # the token resists too
    return {
        "target": NAMES[tile],
        "army": army,
        "recruits": recruits,
        "resistance": resistance,
        "odds": state.winning_rolls(resistance, army + recruits) / FACES,
        "roll": phases["roll"].choice if "roll" in phases else None,
        "captured": "carry" in phases,
        "carried": phases["carry"].choice if "carry" in phases else None,
    }
