"""The pentagon: its tiles, how they touch, and the layout of their notches."""

from __future__ import annotations

import numbers
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import Any

from venables.common import checks
from venables.common.files.paths import PathLike, as_path, bundled
from venables.common.files.reading import check_version, from_file, parse_toml
from venables.errors import VenablesError

FORMAT_VERSION = 1

# Clockwise from the top corner. A marble is written as its color's letter.
COLORS = ("red", "yellow", "blue", "aqua", "green")
LETTERS = {color: color[0].upper() for color in COLORS}
COLOR_OF = {letter: color for color, letter in LETTERS.items()}
MARBLES_OF_A_COLOR = 53

RING_SIZES = {1: 5, 2: 20, 3: 15, 4: 10, 5: 5}
# Ring, and place in the ring, for each tile. A tile is its index here; the center comes after them.
PLACES = tuple((ring, place) for ring, size in RING_SIZES.items() for place in range(size))
NAMES = (*(f"{ring}{ascii_uppercase[place]}" for ring, place in PLACES), "6")
CENTER = len(PLACES)
RINGS = (*(ring for ring, _ in PLACES), 6)
_INDEX = {name: tile for tile, name in enumerate(NAMES)} | {"CENTER": CENTER, "CENTRE": CENTER}


@lru_cache(maxsize=8192)
def tiles_in(mask: int) -> tuple[int, ...]:
    """Sets of tiles are integers, with a bit for each tile."""
    tiles = []
    while mask:
        tiles.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(tiles)


def span(tile: int) -> tuple[Fraction, Fraction]:
    """From where to where a tile runs, as shares of the way round from the top."""
    ring, place = PLACES[tile]
    return Fraction(place, RING_SIZES[ring]), Fraction(place + 1, RING_SIZES[ring])


def _touch(one: int, other: int, sides_only: bool) -> bool:
    if one == other or abs(RINGS[one] - RINGS[other]) > 1:
        return False
    if CENTER in (one, other):
        return True
    (start, end), (other_start, other_end) = span(one), span(other)
    overlap = max(min(end, other_end + lap) - max(start, other_start + lap) for lap in (-1, 0, 1))
    return overlap > 0 if sides_only and RINGS[one] != RINGS[other] else overlap >= 0


@cache
def contacts(sides_only: bool) -> tuple[int, ...]:
    """For each tile, the set of its neighbors."""
    every = range(len(NAMES))
    return tuple(sum(1 << other for other in every if _touch(tile, other, sides_only)) for tile in every)


@cache
def _neighbors_by_byte(sides_only: bool) -> list[list[int]]:
    """For each byte of a set of tiles and each value of it, the neighbors of those tiles."""
    tables = []
    for first in range(0, len(NAMES), 8):
        table = [0]
        for neighbors in contacts(sides_only)[first : first + 8]:
            table += [others | neighbors for others in table]
        tables.append(table)
    return tables


@lru_cache(maxsize=4096)
def spread(start: int, through: int, sides_only: bool) -> int:
    """The tiles of `through` that can be reached from those of `start`."""
    tables, reached = _neighbors_by_byte(sides_only), 0
    edge = start & through
    while edge:
        reached |= edge
        around = 0
        for table, byte in zip(tables, edge.to_bytes(len(tables), "little"), strict=True):
            around |= table[byte]
        edge = around & through & ~reached
    return reached


# The two tiles that touch each color's start area.
GATES = {color: 1 << corner | 1 << (corner - 1) % len(COLORS) for corner, color in enumerate(COLORS)}


def parse_tile(name: object) -> int:
    key = str(name).strip().upper() if isinstance(name, str | numbers.Integral) else ""
    if key not in _INDEX:
        raise VenablesError(
            f"{checks.shown(name)} is not a tile. "
            "They are 1A to 1E, 2A to 2T, 3A to 3O, 4A to 4J, 5A to 5E, and 6."
        )
    return _INDEX[key]


def called(tile: int) -> str:
    return "the center" if tile == CENTER else NAMES[tile]


def parse_color(name: object) -> str:
    return COLOR_OF.get(str(name).strip().upper()) or checks.choice("color", name, COLORS)


class Board:
    """A layout of notches.

    Args:
        notches: For each tile's name, a letter from RYBAG for each notch. A tile has two more notches
            than its ring's number, and each color has 53 in all.

    Example:
        >>> len(tirnoval.Board.default().tiles)
        55
    """

    def __init__(self, notches: Mapping[str, str]) -> None:
        if not isinstance(notches, Mapping):
            raise VenablesError(f'notches must be a table such as 1A = "RYB", not {checks.shown(notches)}.')
        given = {parse_tile(name): letters for name, letters in notches.items()}
        if CENTER in given or len(given) < len(notches):
            raise VenablesError("List each of the 55 tiles once, and not the center, which has no notches.")
        layout = []
        for tile, name in enumerate(NAMES[:CENTER]):
            if tile not in given:
                raise VenablesError(f"Tile {name} is missing. Is the list cut off?")
            letters, count = given[tile], RINGS[tile] + 2
            letters = "".join(letters.upper().split()) if isinstance(letters, str) else letters
            if not isinstance(letters, str) or len(letters) != count or not set(letters) <= set(COLOR_OF):
                raise VenablesError(
                    f"Tile {name} needs {count} letters from RYBAG, not {checks.shown(letters)}."
                )
            layout.append(letters)
        totals = Counter("".join(layout))
        for letter, color in COLOR_OF.items():
            if totals[letter] != MARBLES_OF_A_COLOR:
                raise VenablesError(
                    f"Each color needs {MARBLES_OF_A_COLOR} notches, but {color} has {totals[letter]}."
                )
        self._layout = tuple(layout)

    @staticmethod
    @cache
    def default() -> Board:
        """This project's own layout: the designer's is lost."""
        return Board.load(bundled("data/tirnoval-board.toml"))

    @classmethod
    def load(cls, path: PathLike) -> Board:
        r"""Read a layout of your own.

        Args:
            path: A TOML file with `version = 1` and a table `[notches]`, with lines such as `1A = "RYB"`.

        Example:
            >>> from pathlib import Path
            >>> board, lines = tirnoval.Board.default(), ["version = 1", "[notches]"]
            >>> for tile in board.tiles:
            ...     letters = "".join(color[0] for color in board.notches(tile))
            ...     lines.append(f'{tile} = "{letters}"')
            >>> size = Path("mine.toml").write_text("\n".join(lines))
            >>> tirnoval.Board.load("mine.toml") == board
            True
        """
        return from_file(as_path(path), lambda text: cls(_notches_in(text)))

    @property
    def tiles(self) -> tuple[str, ...]:
        """The 55 tiles' names. The center, "6", is not among them."""
        return NAMES[:CENTER]

    def neighbors(self, tile: str, *, sides_only: bool = False) -> tuple[str, ...]:
        """The tiles that touch a tile.

        Args:
            tile: A tile's name, such as "2A".
            sides_only: Leave out those that touch it only at a corner.

        Example:
            >>> tirnoval.Board.default().neighbors("5A", sides_only=True)
            ('4A', '4B', '5B', '5E', '6')
        """
        return tuple(NAMES[other] for other in tiles_in(contacts(bool(sides_only))[parse_tile(tile)]))

    def notches(self, tile: str) -> tuple[str, ...]:
        """A color for each notch.

        Args:
            tile: A tile's name, such as "2A".

        Example:
            >>> tirnoval.Board.default().notches("1A")
            ('red', 'blue', 'aqua')
        """
        return tuple(COLOR_OF[letter] for letter in (*self._layout, "")[parse_tile(tile)])

    def gates(self, color: str) -> tuple[str, ...]:
        """The two tiles that touch a color's start area.

        Args:
            color: A color's name or letter.

        Example:
            >>> tirnoval.Board.default().gates("green")
            ('1D', '1E')
        """
        return tuple(NAMES[tile] for tile in tiles_in(GATES[parse_color(color)]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._layout == other._layout

    def __hash__(self) -> int:
        return hash(self._layout)


def _notches_in(text: str) -> Any:
    document = parse_toml(text)
    check_version(document.get("version"), FORMAT_VERSION, "board file")
    checks.keys(document, ("version", "notches"))
    return document.get("notches", {})


def layout_of(board: Board) -> tuple[str, ...]:
    """Each tile's notches, as letters."""
    return board._layout


@lru_cache(maxsize=16)
def notched_tiles(board: Board) -> dict[str, int]:
    """For each color, the set of tiles that have a notch of it."""
    return {
        color: sum(1 << tile for tile, letters in enumerate(layout_of(board)) if letter in letters)
        for color, letter in LETTERS.items()
    }


def resolve_board(board: object) -> Board:
    if board is None:
        return Board.default()
    return checks.instance("board", board, Board, "Try Board.load(path).")
