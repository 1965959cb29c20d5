"""Small helpers for text."""

import hashlib
import re
from collections.abc import Iterable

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


def never_a_formula(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would otherwise run it."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def digest(content: bytes, digits: int = 16) -> str:
    """A short name for some content, which is fit for a file."""
    return hashlib.sha256(content).hexdigest()[:digits]
