"""Colors, squares and the colored board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import StrEnum

from venables.common.checks import shown
from venables.errors import NotationError


class Color(StrEnum):
    """A square's color, in ICC order. Its text is its letter."""

    RED = "R"
    GREEN = "G"
    BLUE = "B"
    YELLOW = "Y"
    AQUA = "A"

    @property
    def word(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"Color.{self.name}"


COLORS = tuple(Color)
FILES = "abcdefgh"
SQUARES = tuple(f"{file}{rank}" for rank in range(1, 9) for file in FILES)
SQUARE_INDEX = {square: index for index, square in enumerate(SQUARES)}

# As (file, rank) offsets, in the order of the tie ruling.
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_CORNERS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def coordinates(square: str) -> tuple[int, int]:
    """File and rank, both counted from 0."""
    rank, file = divmod(SQUARE_INDEX[square], 8)
    return file, rank


def _around(square: str, offsets: tuple[tuple[int, int], ...]) -> tuple[str, ...]:
    file, rank = coordinates(square)
    reached = ((file + right, rank + up) for right, up in offsets)
    return tuple(SQUARES[y * 8 + x] for x, y in reached if 0 <= x < 8 and 0 <= y < 8)


# Targets[square][move]
Targets = Mapping[str, Mapping[str, tuple[str, ...]]]

# NEIGHBORS[diagonals][square]
NEIGHBORS = {
    False: {square: _around(square, _SIDES) for square in SQUARES},
    True: {square: _around(square, _SIDES + _CORNERS) for square in SQUARES},
}


def parse_square(text: object) -> str:
    square = text.strip().lower() if isinstance(text, str) else ""
    if square not in SQUARE_INDEX:
        raise NotationError(f"{shown(text)} is not a square. Squares run from a1 to h8.")
    return square


class Board(Mapping[str, Color]):
    """The color of each square: `board["a1"]`. Its text is ranks 8 to 1, split by slashes."""

    def __init__(self, text: str) -> None:
        ranks = text.upper().split("/")
        if len(ranks) != 8:
            raise NotationError(f"A board has 8 ranks split by '/', but this one has {len(ranks)}.")
        for number, rank in zip(range(8, 0, -1), ranks, strict=True):
            if len(rank) != 8 or not set(rank) <= set(COLORS):
                raise NotationError(f"Rank {number} is {shown(rank)}, but must be 8 letters from RGBYA.")
        self._text = "/".join(ranks)
        self._targets: dict[bool, Targets] = {}
        self._colors = dict(zip(SQUARES, map(Color, "".join(reversed(ranks))), strict=True))

    @classmethod
    def from_colors(cls, colors: Mapping[str, str]) -> Board:
        return cls("/".join("".join(colors[f"{file}{rank}"] for file in FILES) for rank in range(8, 0, -1)))

    def targets(self, diagonals: bool) -> Targets:
        """For each square, the moves that could take a piece off it, and where to, in tie order."""
        if diagonals not in self._targets:
            self._targets[diagonals] = self._targets_among(NEIGHBORS[diagonals])
        return self._targets[diagonals]

    def _targets_among(self, neighbors: dict[str, tuple[str, ...]]) -> Targets:
        targets: dict[str, dict[str, tuple[str, ...]]] = {square: {} for square in SQUARES}
        for square, by_move in targets.items():
            for neighbor in neighbors[square]:
                move = self._colors[square] + self._colors[neighbor]
                by_move[move] = (*by_move.get(move, ()), neighbor)
        return targets

    def __getitem__(self, square: str) -> Color:
        return self._colors[square.lower() if isinstance(square, str) else square]

    def __iter__(self) -> Iterator[str]:
        return iter(SQUARES)

    def __len__(self) -> int:
        return len(SQUARES)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Board({self._text!r})"
