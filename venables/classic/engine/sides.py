"""The two sides."""

from __future__ import annotations

from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from venables.common.checks import choice

T = TypeVar("T")


class Side(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> Side:
        return OTHER[self]

    def __repr__(self) -> str:
        return repr(self.value)


# Looking a member up in its class is slow, and these are needed for every move.
SIDES = _FIRST, _SECOND = Side.FIRST, Side.SECOND
_new = tuple.__new__
OTHER = {_FIRST: _SECOND, _SECOND: _FIRST}


class BySide(NamedTuple, Generic[T]):
    """One value for each side: `.first`, `.second`, or `.of(side)`."""

    first: T
    second: T

    def of(self, side: str) -> T:
        if side is _FIRST:
            return self.first
        if side is _SECOND:
            return self.second
        return self.of(Side(choice("side", side, Side)))

    def having(self, side: Side, value: T) -> BySide[T]:
        """A copy with one side's value replaced."""
        return _new(BySide, (value, self.second) if side is _FIRST else (self.first, value))
