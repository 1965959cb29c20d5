"""The Indirect Color Control: its 25 cells, and how the cursor steps between them."""

from __future__ import annotations

import re
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache

from venables.classic.engine.board import COLORS, Color
from venables.common.checks import shown
from venables.errors import NotationError

_COLOR = "|".join(f"{color.word}|{color.lower()}" for color in COLORS)
_LONGEST, _MOST_WORDS_IN_A_MOVE = 40, 5
_MOVE = re.compile(rf"({_COLOR})[-_ ]*(?:to|>|→)?[-_ ]*({_COLOR})")


class Move(StrEnum):
    """A cell of the ICC, and the move that lands on it. `Move.GB == "GB"` is green to blue.

    Example:
        >>> vn.Move.GB.words
        'green to blue'
    """

    RR, RG, RB, RY, RA = "RR", "RG", "RB", "RY", "RA"
    GR, GG, GB, GY, GA = "GR", "GG", "GB", "GY", "GA"
    BR, BG, BB, BY, BA = "BR", "BG", "BB", "BY", "BA"
    YR, YG, YB, YY, YA = "YR", "YG", "YB", "YY", "YA"
    AR, AG, AB, AY, AA = "AR", "AG", "AB", "AY", "AA"

    @classmethod
    def parse(cls, text: object) -> Move:
        """Read `GB`, `g>b`, `Green to Blue` and the like.

        Args:
            text: Two colors, as letters or words, in any letter case.

        Example:
            >>> vn.Move.parse("Green to Blue")
            Move.GB
        """
        if isinstance(text, Move):
            return text
        words = " ".join(text.lower().split()) if isinstance(text, str) else ""
        match = len(words) <= _LONGEST and _MOVE.fullmatch(words)
        if not match:
            raise NotationError(
                f"{shown(text)} is not a move. Write two color letters from RGBYA, such as GB, "
                "or two colors, such as 'green to blue'."
            )
        return cls((match[1][0] + match[2][0]).upper())

    @property
    def from_color(self) -> Color:
        """The color of the squares that pieces leave."""
        return Color(self[0])

    @property
    def to_color(self) -> Color:
        """The color of the squares that pieces enter."""
        return Color(self[1])

    @property
    def words(self) -> str:
        """The move spelled out, such as "green to blue"."""
        return f"{self.from_color.word} to {self.to_color.word}"

    def __repr__(self) -> str:
        return f"Move.{self.name}"


MOVES = tuple(Move)
_SIZE = len(COLORS)  # the ICC has a row and a column for each color
MOVE_INDEX = {move: index for index, move in enumerate(MOVES)}
DIRECTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def cell(move: Move) -> tuple[int, int]:
    """Row and column on the ICC, counted from the top left."""
    return divmod(MOVE_INDEX[move], _SIZE)


def _steps(cursor: Move, wraps: bool) -> dict[str, Move]:
    row, column = cell(cursor)
    return {
        direction: MOVES[(row + down) % _SIZE * _SIZE + (column + right) % _SIZE]
        for direction, (down, right) in DIRECTIONS.items()
        if wraps or (0 <= row + down < _SIZE and 0 <= column + right < _SIZE)
    }


# CURSOR_STEPS[wraps][cursor][direction]
CURSOR_STEPS = {wraps: {cursor: _steps(cursor, wraps) for cursor in MOVES} for wraps in (False, True)}


def split_moves(text: str) -> list[str]:
    """A move may take several words, as "green to blue" does. One that cannot be read ends the list."""
    moves: list[str] = []
    for words in (part.split() for part in re.split("[,;]", text)):
        start = 0
        while start < len(words):
            ahead = tuple(words[start : start + _MOST_WORDS_IN_A_MOVE])
            length = _words_in_first_move(ahead)
            if not length:
                is_spelled_out = ahead[1:] and ahead[1].lower() in ("to", ">", "→")
                return [*moves, " ".join(ahead[:3]) if is_spelled_out else ahead[0]]
            moves.append(" ".join(ahead[:length]))
            start += length
    return moves


@lru_cache(maxsize=4096)
def _words_in_first_move(words: tuple[str, ...]) -> int:
    for length in range(1, len(words) + 1):
        with suppress(NotationError):
            Move.parse(" ".join(words[:length]))
            return length
    return 0
