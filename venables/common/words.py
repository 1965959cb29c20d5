"""Small helpers for writing sentences."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *leading, last = map(str, items)
    return f"{', '.join(leading)} {conjunction} {last}" if leading else last


def never_a_formula(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would otherwise run it."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
