"""Which of one student's files is the player."""

import re
from collections.abc import Collection
from pathlib import PurePath

from venables.common.files.hand_ins import HandIn
from venables.common.files.listing import ListedFile, is_python_file
from venables.common.words import listed
from venables.errors import VenablesError

USUAL_NAME = "player.py"
_MOST_NAMED = 5
_DEFINES_PLAY = re.compile(rb"^[^\w\n]*(?:def\s+play\s*\((?!\s*self\b)|play\s*[:=])", re.MULTILINE)
_IMPORTS_PLAY = re.compile(rb"^[^\w\n]*from\s.*\simport\s.*\bplay\b", re.MULTILINE)


class NoPlayerError(VenablesError):
    """`cause` chooses the cure."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


class UnclearError(NoPlayerError):
    """The hand-in can be read in two ways."""


def players_file(hand_in: HandIn) -> str:
    """The only program, or else the only one with a function `play`. Among several, `player.py`."""
    if hand_in.clashes:
        one, other = hand_in.clashes[0]
        raise UnclearError(f"{one.name} and {other.name} differ, and nothing says which is newer.", "clash")
    programs = programs_of(hand_in)
    if not programs:
        raise _why_no_program(hand_in)
    if len(programs) == 1:
        return next(iter(programs))
    defining = defining_play(hand_in)
    importing = [name for name, file in programs.items() if _has(file, _IMPORTS_PLAY)]
    usual = [
        name for name in dict.fromkeys(defining + importing) if PurePath(name).name.lower() == USUAL_NAME
    ]
    candidates = usual or defining or importing
    if not candidates:
        raise NoPlayerError(f"None of {_some(programs)} has a function play(game, rng).", "no function")
    if len(candidates) > 1:
        raise UnclearError(f"It has several players: {_some(candidates)}.", "several")
    return candidates[0]


def programs_of(hand_in: HandIn) -> dict[str, ListedFile]:
    return {name: file for name, file in hand_in.files.items() if is_python_file(name)}


def defining_play(hand_in: HandIn) -> list[str]:
    return [name for name, file in programs_of(hand_in).items() if _has(file, _DEFINES_PLAY)]


def _has(file: ListedFile, pattern: re.Pattern[bytes]) -> bool:
    try:
        return pattern.search(file.read()) is not None
    except VenablesError:
        return False


def _why_no_program(hand_in: HandIn) -> NoPlayerError:
    for name in hand_in.files:
        if name.lower().endswith(".ipynb"):
            return NoPlayerError(f"{name} is a notebook, and there is no .py file.", "notebook")
        if re.search(r"(?i)\.py\.\w+$", name):
            return NoPlayerError(f"The name of {name} does not end in .py.", "ending")
    if hand_in.problems:
        return NoPlayerError(" ".join(hand_in.problems[:_MOST_NAMED]), "unreadable")
    message = f"There is no .py file, only {_some(hand_in.files)}." if hand_in.files else "It is empty."
    return NoPlayerError(message, "no function")


def _some(names: Collection[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*list(names)[:_MOST_NAMED], *([f"{more:,} more"] if more > 0 else [])])
