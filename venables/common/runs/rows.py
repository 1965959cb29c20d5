"""The table of a series' results. It stands apart, so that a worker in another process needs no pandas."""

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from venables.common.options import Option, Value, options_of
from venables.common.runs.series import MISSING, Array, Coded, Games, Series
from venables.common.seats import G
from venables.common.tables.columns import PLAYER_COLUMNS


def rows_of(series: Series[G], chunks: list[Games]) -> pd.DataFrame:
    """The rows of these chunks, between which games may be missing."""
    schema = series.schema
    tallies = np.concatenate([np.zeros(0, series.tally_type), *(chunk.tallies for chunk in chunks)])
    numbers = (np.arange(chunk.first, chunk.first + len(chunk.tallies)) for chunk in chunks)
    index, figures = np.concatenate([np.arange(0), *numbers]), series.figures(tallies)
    columns: dict[str, Array | ExtensionArray] = {
        "seed": np.full(len(index), series.seed),
        "game": index,
        "opening": series.opening(index),
    }
    columns |= _seat_columns(series, index, figures["result"])
    for name, values in figures.items():
        words = series.words(name)
        columns[name] = _categories(values, words) if words else values.copy()
    for name, option in options_of(schema.rules).items():
        columns[name] = _rule_column(option, getattr(series.rules, name), len(index))
    for name, value in {**series.settings(index), "format_version": schema.version}.items():
        columns[name] = _categories(*value) if isinstance(value, Coded) else _constant(value, len(index))
    if series.is_scripted:
        columns[schema.script.name] = pd.array([text for chunk in chunks for text in chunk.scripts], "string")

    return pd.DataFrame({name: columns[name] for name in schema.columns if name in columns}, copy=False)


def _seat_columns(series: Series[G], index: Array, result: Array) -> "dict[str, pd.Categorical[str]]":
    """They share one type, so that they can be compared with each other."""
    names = list(dict.fromkeys(who.name for who in series.players))
    codes = np.array([names.index(who.name) for who in series.players], np.int8)
    seats = range(len(series.players))
    columns = {PLAYER_COLUMNS[seat]: codes[series.sitting(seat, index)] for seat in seats}
    columns["winner"] = np.where(result < len(seats), codes[series.sitting(result, index)], MISSING)
    return {name: _categories(values, names) for name, values in columns.items()}


def joined(tables: list[pd.DataFrame], names: list[str]) -> pd.DataFrame:
    """The tables of several series as one, whose columns of players all know these names."""
    games = pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
    columns = games.columns.intersection([*PLAYER_COLUMNS, "winner"])
    as_text = games.astype(dict.fromkeys(columns, object))
    return as_text.astype(dict.fromkeys(columns, pd.CategoricalDtype(names)))


def _categories(codes: Array, words: list[str]) -> "pd.Categorical[str]":
    return pd.Categorical.from_codes(codes, pd.Index(words, dtype=str))


def _rule_column(option: Option, value: Value, count: int) -> Array | ExtensionArray:
    """A number that may be missing has one type, whether or not it is."""
    if option.default is None:
        return pd.arrays.IntegerArray(np.full(count, value or 0, np.int32), np.full(count, value is None))
    return _constant(option.stored(value), count)


def _constant(value: object, count: int) -> Array | ExtensionArray:
    if value is None:
        return _categories(np.full(count, MISSING, np.int8), [])
    if isinstance(value, str):
        return _categories(np.zeros(count, np.int8), [value])
    return np.full(count, value, bool if isinstance(value, bool) else np.int32)
