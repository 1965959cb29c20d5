"""Checks on the tables that the analysis functions are given."""

import numbers
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from venables.analysis.clusters import OPENING
from venables.analysis.games import schema_of
from venables.analysis.pooling import cut_down, pooled
from venables.common.checks import shown
from venables.common.tables.columns import DRAW, FORFEITS, SEATS, UNFINISHED
from venables.common.tables.schema import possible_results, seats_in
from venables.common.words import counted, listed
from venables.errors import VenablesError

RATE_COLUMNS = ("result", "games", "total", "rate", "low", "high")

_FIRST_SCORES = {"first": 1.0, "second": 0.0, DRAW: 0.5, UNFINISHED: 0.5}
_ONLY_SELF_PLAY = "Every game here is self-play, so there are no players to tell apart. Use rates."

By = str | Sequence[str] | None


def require(table: object, columns: Iterable[str], *, filled: Iterable[str] = ()) -> None:
    """The table must have `columns`, and also `filled` with a value in every row."""
    if not isinstance(table, pd.DataFrame):
        raise VenablesError(f"Expected a DataFrame, not {shown(table)}.")
    if missing := [
        repr(column)
        for column in (*columns, *filled)
        if not isinstance(column, str) or column not in table.columns
    ]:
        present = ", ".join(map(str, table.columns)) or "none"
        raise VenablesError(f"The table has no column {listed(missing, 'or')}. Its columns are: {present}.")
    for column in filled:
        if gaps := int(table[column].isna().sum()):
            raise VenablesError(f"The column {column!r} is empty in {counted(gaps, 'row')}.")


def group_keys(by: By, taken: Iterable[str] = ()) -> list[str]:
    if by is None:
        return []
    keys = list(by) if isinstance(by, list | tuple) else [by]
    if not all(isinstance(key, str) for key in keys):
        raise VenablesError(f"by must be a column's name or a list of names, not {shown(by)}.")
    if clash := set(map(str, keys)) & set(taken):
        raise VenablesError(f"Cannot group by {min(clash)!r}: the answer has a column of that name.")
    return list(dict.fromkeys(map(str, keys)))


def alpha_of(confidence: object) -> float:
    if not isinstance(confidence, numbers.Real) or not 0 < float(confidence) < 1:
        raise VenablesError(f"confidence must lie between 0 and 1, such as 0.95, not {shown(confidence)}.")
    return 1 - float(confidence)


def numbers_in(table: pd.DataFrame, column: str) -> "pd.Series[float]":
    require(table, [], filled=[column])
    if len(table) and not pd.api.types.is_numeric_dtype(table[column]):
        raise VenablesError(
            f"The column {column!r} must hold numbers, but holds {shown(table[column].iloc[0])}."
        )
    return table[column].astype(float)


def first_score(games: pd.DataFrame) -> "pd.Series[float]":
    """1 for a win of the first side, 0 for a loss, and a half for a draw or an unfinished game."""
    require(games, [], filled=["result"])
    schema = schema_of(games)
    if schema and len(schema.seats) > 1 and (games[seats_in(games, schema)].count(axis=1) != 2).any():
        raise VenablesError(
            "Scores are for games of two players. For more, use rates, player_rates or ratings."
        )
    scores = games["result"].map(_FIRST_SCORES).astype(float)
    if len(unknown := games["result"][scores.isna()]):
        raise VenablesError(f"A result must be {listed(_FIRST_SCORES, 'or')}, not {shown(unknown.iloc[0])}.")
    return scores


def by_player(games: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Each game twice, as each of its players saw it. A game against oneself says nothing of a player.

    The columns `_player`, `_opponent` and `_score` are so named that none of the user's is in their way.
    """
    require(games, keys, filled=["first_player", "second_player", *OPENING])
    score = first_score(games)
    first, second = games["first_player"].astype(str), games["second_player"].astype(str)
    if len(games) and (first == second).all():
        raise VenablesError(_ONLY_SELF_PLAY)
    kept = cut_down(pooled(games), [*keys, "result"])
    views = (
        kept.assign(_player=first, _opponent=second, _score=score),
        kept.assign(_player=second, _opponent=first, _score=1 - score),
    )
    both = pd.concat(views, ignore_index=True)
    return both[both["_player"] != both["_opponent"]]


def by_seat(games: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Each game once for each of its players, however many. A game against oneself is left out.

    It adds the game's `_row`, the `_seat`, its `_player`, and whether that player `_won` or `_lost`.
    """
    require(games, keys, filled=["first_player", "result", *OPENING])
    schema = schema_of(games)
    if not (schema and schema.seat_count):
        require(games, [], filled=["second_player"])
    known = possible_results(games, schema)
    if len(unknown := games["result"][~games["result"].isin([*known, DRAW])]):
        raise VenablesError(f"A result must be {listed(known, 'or')}, not {shown(unknown.iloc[0])}.")
    kept = cut_down(pooled(games), [*keys, "result"]).reset_index(drop=True)
    result, forfeiter = kept["result"].astype(str), _forfeit_seats(games)
    views = []
    for seat, column in zip(SEATS, seats_in(games, schema), strict=False):
        names = games[column].reset_index(drop=True)
        lost = (result.isin(SEATS) & (result != seat)) | (forfeiter == seat)
        view = kept.assign(
            _row=kept.index, _seat=seat, _player=names.astype(str), _won=result == seat, _lost=lost
        )
        views.append(view[names.notna()])
    seats = pd.concat(views, ignore_index=True)
    seats = seats[seats.groupby("_row")["_player"].transform("nunique") > 1]
    if len(games) and seats.empty:
        raise VenablesError(_ONLY_SELF_PLAY)
    return seats


def points_by_seat(games: pd.DataFrame) -> pd.DataFrame:
    """`by_seat` with each seat's `_score`: 1 for a win, and an equal share of a game that nobody won."""
    seats = by_seat(games, [])
    is_shared = ~seats["_won"] & ~seats["_lost"]
    sharers = is_shared.groupby(seats["_row"]).transform("sum").clip(lower=1)
    return seats.assign(_score=np.where(is_shared, 1 / sharers, seats["_won"]))


def _forfeit_seats(games: pd.DataFrame) -> "pd.Series[str]":
    """Who lost a game of three or more by forfeit. Between two, the result says so."""
    if not {"forfeit", "forfeit_seat"} <= set(games.columns) or not _has_more_than_two(games):
        return pd.Series("", range(len(games)))
    return games["forfeit_seat"].astype(str).where(games["forfeit"].isin(FORFEITS), "").reset_index(drop=True)


def _has_more_than_two(games: pd.DataFrame) -> bool:
    return len(seats_in(games, schema_of(games))) > 2


def by_pair(games: pd.DataFrame) -> pd.DataFrame:
    """As `by_player`, for any number of seats: the winner beats each of the others.

    Two that both lost say nothing of each other, and two that neither won nor lost get a half each.
    """
    require(games, [])
    if not _has_more_than_two(games):
        return by_player(games, [])
    seats = by_seat(games, [])
    rivals = seats[["_row", "_player", "_lost"]].rename(columns={"_player": "_opponent", "_lost": "_beaten"})
    pairs = seats.merge(rivals, on="_row")
    pairs = pairs[(pairs["_player"] != pairs["_opponent"]) & ~(pairs["_lost"] & pairs["_beaten"])]
    return pairs.assign(_score=np.select([pairs["_lost"], pairs["_beaten"]], [0.0, 1.0], 0.5))
