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
        return Side.SECOND if self is Side.FIRST else Side.FIRST

    def __repr__(self) -> str:
        return repr(self.value)


class BySide(NamedTuple, Generic[T]):
    """One value for each side: `.first`, `.second`, or `.of(side)`."""

    first: T
    second: T

    def of(self, side: str) -> T:
        named = side if isinstance(side, Side) else choice("side", side, Side)
        return self.first if named == Side.FIRST else self.second

    def having(self, side: Side, value: T) -> BySide[T]:
        """A copy with one side's value replaced."""
        return BySide(value, self.second) if side is Side.FIRST else BySide(self.first, value)
