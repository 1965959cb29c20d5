"""Argument checks whose errors name the cause."""

import difflib
import numbers
import reprlib
from collections.abc import Iterable
from typing import TypeVar

from venables.common.plain_data import JsonTable
from venables.errors import VenablesError

T = TypeVar("T")

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60


def shown(value: object) -> str:
    """A value as an error message quotes it, cut short if it is long."""
    return _short.repr(value)


def integer(name: str, value: object, low: int, high: int | None = None) -> int:
    if type(value) is int or (isinstance(value, numbers.Integral) and not isinstance(value, bool)):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    span = f"of {low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise VenablesError(f"{name} must be a whole number {span}, not {shown(value)}.")


def flag(name: str, value: object) -> bool:
    # NumPy's bool is no subclass of bool, and importing NumPy here would slow `import venables`.
    if type(value).__name__ not in ("bool", "bool_"):
        raise VenablesError(f"{name} must be True or False, not {shown(value)}.")
    return bool(value)


def instance(name: str, value: object, kind: type[T], advice: str = "") -> T:
    if not isinstance(value, kind):
        wanted = kind.__name__
        if type(value).__name__ == wanted:
            advice = f"It belongs to the other game. {advice}"
        article = "an" if wanted[0].lower() in "aeiou" else "a"
        raise VenablesError(f"{name} must be {article} {wanted}, not {shown(value)}. {advice}".strip())
    return value


def choice(kind: str, value: object, options: Iterable[str]) -> str:
    """The option that `value` names, in any letter case."""
    by_key = {option.casefold(): option for option in options}
    key = value.strip().casefold() if isinstance(value, str) else ""
    if key in by_key:
        return by_key[key]
    nearest = difflib.get_close_matches(key[:60], by_key, n=1)
    hint = f" Did you mean {by_key[nearest[0]]!r}?" if nearest else ""
    raise VenablesError(f"Unknown {kind} {shown(value)}.{hint} Choose from: {', '.join(by_key.values())}.")


def keys(table: Iterable[str], allowed: tuple[str, ...]) -> None:
    """Refuse a misspelled key in a file, which would otherwise be ignored."""
    for key in table:
        if (meant := choice("key", key, allowed)) != key:
            raise VenablesError(f"Write the key {shown(key)} as {meant}.")


def options(name: str, table: object, allowed: tuple[str, ...]) -> JsonTable:
    """A file's table of names and values."""
    if not isinstance(table, dict):
        raise VenablesError(f"{name} must be a table of options, not {shown(table)}.")
    keys(table, allowed)
    return table


def number(name: str, value: object, low: float, high: float) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and low <= float(value) <= high:
        return float(value)
    raise VenablesError(f"{name} must be a number from {low:g} to {high:g}, not {shown(value)}.")
