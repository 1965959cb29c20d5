"""A position, and its one-line notation."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from venables.classic.engine.board import NEIGHBORS, SQUARE_INDEX, Board, parse_square
from venables.classic.engine.icc import Move
from venables.classic.engine.sides import SIDES, BySide, Side
from venables.common.checks import choice, shown
from venables.common.frozen import field_setters
from venables.errors import NotationError

# The squares that one piece has stood on this turn. It stands on the last.
Trail = tuple[str, ...]

_SIDE_DIGITS = BySide("1", "2")
_MAX_LINE = 20_000
_FIELDS = 6
_BOARD_LENGTH = 71  # 64 letters and 7 slashes
_SPACED_SEPARATOR = re.compile(r" ?([/,]) ?|(?<=\d) ?(-) ?(?=[a-hA-H]\d)")
_SEVENTH_FIELD = re.compile(r"([0-9]{1,2})(q?)", re.IGNORECASE)


class TurnSoFar(NamedTuple):
    """For house rules: the `moves` made toward a turn limit, and whether this is the quiet first turn."""

    moves: int = 0
    is_quiet: bool = False

    def __str__(self) -> str:
        return f"{self.moves}{'q' if self.is_quiet else ''}"


NEW_TURN = TurnSoFar()


@dataclass(frozen=True, slots=True, repr=False, init=False)
class Position:
    """All that decides what happens next. Make one with `Position.parse`; `str()` gives its line back.

    Args:
        board: The color of each square.
        pieces: Each side's squares, in square order.
        cursors: Each side's ICC cell.
        to_move: "first" or "second".
        trails: For each piece of the side to move, the squares it has stood on this turn.
        turn: Its `moves` are those made toward a turn limit, and `is_quiet` holds in a quiet first turn.

    Example:
        >>> position = vn.Game.new(seed=17).position
        >>> position.to_move, len(position.pieces.first)
        ('first', 8)
    """

    board: Board
    pieces: BySide[tuple[str, ...]]
    cursors: BySide[Move]
    to_move: Side
    trails: tuple[Trail, ...]
    turn: TurnSoFar

    def __init__(
        self,
        board: Board,
        pieces: BySide[tuple[str, ...]],
        cursors: BySide[Move],
        to_move: Side,
        trails: tuple[Trail, ...],
        turn: TurnSoFar = NEW_TURN,
    ) -> None:
        _set_board(self, board)
        _set_pieces(self, pieces)
        _set_cursors(self, cursors)
        _set_to_move(self, to_move)
        _set_trails(self, trails)
        _set_turn(self, turn)

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read six fields: the board, each side's pieces, each side's cursor, and 1 or 2 to move.

        Under house rules a seventh may follow: the moves made in this turn, and `q` for a quiet first turn.

        Args:
            text: The line, as `str(position)` writes it.

        Example:
            >>> board = "/".join(["RGBYARGB"] * 8)
            >>> vn.Position.parse(f"{board} a1,c3 h8 GB RR 1").pieces.first
            ('a1', 'c3')
        """
        try:
            return cls._read(text)
        except NotationError:
            # Mail and terminals may wrap the line anywhere, even within a square's name.
            with suppress(NotationError):
                if isinstance(text, str):
                    return cls._read("".join(text.splitlines()))
            raise

    @classmethod
    def _read(cls, text: str) -> Position:
        board_text, first, second, first_cursor, second_cursor, digit, *turn = _fields(text)
        board = Board(board_text)
        if digit not in _SIDE_DIGITS:
            raise NotationError(f"The side to move must be 1 or 2, not {shown(digit)}.")
        to_move = Side.FIRST if digit == _SIDE_DIGITS.first else Side.SECOND
        trails = BySide(_parse_team(first), _parse_team(second))
        if any(len(trail) > 1 for trail in trails.of(to_move.other)):
            raise NotationError(f"Only the side to move has trails, but the {to_move.other} side has one.")
        pieces = BySide(squares_of(trails.first), squares_of(trails.second))
        _check_occupied(pieces)
        cursors = BySide(Move.parse(first_cursor), Move.parse(second_cursor))
        return cls(board, pieces, cursors, to_move, trails.of(to_move), *map(_parse_turn, turn))

    def replace(
        self,
        *,
        pieces: Mapping[str, Iterable[str]] | Sequence[Iterable[str]] | None = None,
        cursors: Mapping[str, str] | Sequence[str] | None = None,
        to_move: str | None = None,
    ) -> Position:
        """A changed copy, which is checked as a line is. Other pieces or another mover begin the turn afresh.

        Args:
            pieces: Both sides' squares as a pair, or one side's as in `{"first": ["a1", "c3"]}`.
            cursors: Both sides' ICC cells as a pair, or one side's as in `{"second": "RR"}`.
            to_move: "first" or "second".

        Example:
            >>> position = vn.Game.new(seed=17).position
            >>> position.replace(pieces={"first": position.pieces.first[:2]}, to_move="second").to_move
            'second'
        """
        teams = BySide(*map(_checked_team, _changed("pieces", self.pieces, pieces)))
        _check_occupied(teams)
        cells = BySide(*map(Move.parse, _changed("cursors", self.cursors, cursors)))
        mover = self.to_move if to_move is None else Side(choice("side", to_move, Side))
        if teams == self.pieces and mover is self.to_move:
            return Position(self.board, teams, cells, mover, self.trails, self.turn)
        return turn_start(self.board, teams, cells, mover, TurnSoFar(0, self.turn.is_quiet))

    @property
    def cursor(self) -> Move:
        """The cursor of the side to move."""
        return self.cursors.of(self.to_move)

    def __str__(self) -> str:
        teams = BySide(",".join(self.pieces.first), ",".join(self.pieces.second))
        teams = teams.having(self.to_move, ",".join("-".join(trail) for trail in self.trails))
        fields = (self.board, *(team or "-" for team in teams), *self.cursors, _SIDE_DIGITS.of(self.to_move))
        return " ".join(map(str, fields if self.turn == NEW_TURN else (*fields, self.turn)))

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"


_set_board, _set_pieces, _set_cursors, _set_to_move, _set_trails, _set_turn = field_setters(Position)


def turn_start(
    board: Board,
    pieces: BySide[tuple[str, ...]],
    cursors: BySide[Move],
    to_move: Side,
    turn: TurnSoFar = NEW_TURN,
) -> Position:
    """A position in which no piece has moved yet."""
    return Position(board, pieces, cursors, to_move, tuple(zip(pieces.of(to_move))), turn)


def squares_of(trails: tuple[Trail, ...]) -> tuple[str, ...]:
    return tuple([trail[-1] for trail in trails])


def in_square_order(trails: list[Trail]) -> tuple[Trail, ...]:
    return tuple(sorted(trails, key=lambda trail: SQUARE_INDEX[trail[-1]]))


def _fields(text: object) -> list[str]:
    if not isinstance(text, str):
        raise NotationError(f"A position is a line of text, not {shown(text)}.")
    if len(text) > _MAX_LINE:
        raise NotationError(f"A position has at most {_MAX_LINE:,} characters; this has {len(text):,}.")
    fields = _SPACED_SEPARATOR.sub(lambda match: match[1] or match[2], " ".join(text.split())).split()
    # Spaces within the board split no fields.
    while len(fields) > _FIELDS and len(fields[0]) + len(fields[1]) <= _BOARD_LENGTH:
        fields[:2] = [fields[0] + fields[1]]
    has_seventh = len(fields) == _FIELDS + 1 and _SEVENTH_FIELD.fullmatch(fields[-1])
    if len(fields) != _FIELDS and not has_seventh:
        raise NotationError(
            "A position has 6 fields (board, first side's squares, second side's squares, two cursors, "
            f"side to move), but {shown(text)} has {len(fields)}. "
            "Under house rules a seventh such as 3 or 0q may follow."
        )
    return fields


def _parse_turn(text: str) -> TurnSoFar:
    moves = text.rstrip("qQ")
    return TurnSoFar(int(moves), moves != text)


def _check_occupied(pieces: BySide[tuple[str, ...]]) -> None:
    occupied = Counter(pieces.first + pieces.second)
    if not occupied:
        raise NotationError("A position needs at least one piece.")
    for square, count in occupied.items():
        if count > 1:
            raise NotationError(f"{count} pieces stand on {square}, but a square holds one.")


def _changed(name: str, present: BySide[Any], given: object) -> Sequence[Any]:
    """Each side's value, from a pair or from a mapping that names the sides to change."""
    if given is None:
        return present
    if isinstance(given, Mapping):
        by_side = {choice("side", side, Side): value for side, value in given.items()}
        return [by_side.get(side, present.of(side)) for side in SIDES]
    if not isinstance(given, tuple | list) or len(given) != len(SIDES):
        raise NotationError(
            f'{name} must be one for each side, or a dict such as {{"first": ...}}, not {shown(given)}.'
        )
    return given


def _checked_team(squares: object) -> tuple[str, ...]:
    if isinstance(squares, str):
        squares = squares.replace(",", " ").split()
    if not isinstance(squares, Iterable):
        raise NotationError(f'A team is a list of squares, such as ["a1", "c3"], not {shown(squares)}.')
    return tuple(sorted(map(parse_square, squares), key=SQUARE_INDEX.__getitem__))


def _parse_team(text: str) -> tuple[Trail, ...]:
    return () if text == "-" else in_square_order([_parse_trail(piece) for piece in text.split(",")])


def _parse_trail(text: str) -> Trail:
    trail = tuple(map(parse_square, text.split("-")))
    if len(set(trail)) < len(trail):
        raise NotationError(f"The trail {shown(text)} enters a square twice, which Same Square forbids.")
    for origin, target in pairwise(trail):
        if target not in NEIGHBORS[True][origin]:
            raise NotationError(
                f"The trail {shown(text)} jumps from {origin} to {target}, which do not touch."
            )
    return trail
