"""Small helpers for text."""

import hashlib
import re
from collections.abc import Iterable, Sequence

_MOVES_IN_TEXT = 12
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Control characters would steer a terminal, and half a character cannot be saved.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def spelled(number: int, noun: str) -> str:
    """As `counted`, but with a small number as a word."""
    if number >= len(_NUMBERS):
        return counted(number, noun)
    return f"{_NUMBERS[number]} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *leading, last = map(str, items)
    return f"{', '.join(leading)} {conjunction} {last}" if leading else last


def abridged(moves: Sequence[str]) -> str:
    """A line of moves as text. Nobody reads a long one, so that loses its middle."""
    if len(moves) <= _MOVES_IN_TEXT:
        return " ".join(moves)
    return f"{' '.join(moves[:4])} … {' '.join(moves[-4:])} ({counted(len(moves), 'move')})"


def never_a_formula(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would otherwise run it."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def digest(content: bytes, digits: int = 16) -> str:
    """A short name for some content, which is fit for a file."""
    return hashlib.sha256(content).hexdigest()[:digits]


def percent(share: float) -> str:
    """Only what is certain reads 0% or 100%."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.01), 0.99):.0%}"
