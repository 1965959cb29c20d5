"""A game: a start position and the moves played from it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import accumulate

from venables.classic.engine import rulebook
from venables.classic.engine.icc import Move
from venables.classic.engine.opening import deal
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult, Outcome
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import SHIELD_NAMES
from venables.classic.engine.sides import Side
from venables.common import checks
from venables.common.files.formats import Format, read_json, write_json
from venables.common.files.paths import PathLike
from venables.common.files.reading import check_length, located
from venables.common.options import refuse_overrides, resolve_rules, rules_from_table
from venables.common.plain_data import JsonTable
from venables.common.runs import seeds
from venables.common.seats import Seated, note_rewind, seating_of, set_seating
from venables.common.stored_seats import SEATING_PARTS, seating_content, seating_from
from venables.common.words import listed
from venables.errors import IllegalMoveError, VenablesError

FORMAT = Format("venables game", 4, ("rules", "start", "turns"), SEATING_PARTS)
MAX_STORED_MOVES = 500_000


class Game(Seated):
    """A game of Venables, from a position or its line. As a cell's last line it shows the board.

    Args:
        position: Where it starts: a `Position`, or its line of text.
        rules: The variant to play; the standard game by default.

    Example:
        >>> game = vn.Game(vn.Game.new(seed=17).position)
        >>> result = game.play(game.legal_moves()[0])
        >>> game.undo() == result
        True
    """

    def __init__(self, position: Position | str, *, rules: Rules | None = None) -> None:
        refuse_overrides(type(self), Game)
        super().__init__()
        given = position if isinstance(position, Position) else Position.parse(position)
        self._rules = resolve_rules(Rules, rules)
        self._start = rulebook.under_rules(given, self._rules)
        self._history: list[MoveResult] = []
        self._stand_at(self._start)

    def _stand_at(self, position: Position) -> None:
        self._position, self._legal = position, rulebook.legal_moves(position, self._rules)

    @classmethod
    def new(cls, *, seed: int | None = None, rules: Rules | None = None) -> Game:
        """A random opening: the one that game 0 of a simulation with this seed has.

        Args:
            seed: Decides the board, the pieces and the cursors. Without one, each opening differs.
            rules: The variant to play; the standard game by default.

        Example:
            >>> vn.Game.new(seed=17).legal_moves()
            (Move.GB, Move.BY, Move.YB, Move.BG)
        """
        rules = resolve_rules(Rules, rules)
        return cls(deal(seeds.resolve(seed), 0, rules), rules=rules)

    @property
    def rules(self) -> Rules:
        """The variant that is being played."""
        return self._rules

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._start

    @property
    def position(self) -> Position:
        """The position now."""
        return self._position

    @property
    def history(self) -> tuple[MoveResult, ...]:
        """The result of every move so far."""
        return tuple(self._history)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far."""
        return tuple(result.move for result in self._history)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return None if self._legal else rulebook.outcome_of(self._position, self._rules)

    def legal_moves(self) -> tuple[Move, ...]:
        """The cells above, right of, below and left of the cursor. A finished game has none."""
        return self._legal

    def preview(self, move: Move | str) -> MoveResult:
        """What `play` would return, with nothing changed.

        Args:
            move: A legal `Move`, or text such as "GB" or "green to blue".

        Example:
            >>> game = vn.Game.new(seed=17)
            >>> game.preview("BY").after.cursors.first, game.moves
            (Move.BY, ())
        """
        move, legal = move if isinstance(move, Move) else Move.parse(move), self._legal
        if not legal:
            raise IllegalMoveError(f"{move} cannot be played: the game is over. {self.outcome}")
        if move not in legal:
            raise IllegalMoveError(
                f"{move} is not one step from the {self.position.to_move} side's cursor on "
                f"{self.position.cursor}. The legal moves are {listed(legal)}."
            )
        return rulebook.resolve(self._position, move, self._rules)

    def play(self, move: Move | str) -> MoveResult:
        """Make a move. An illegal one raises `IllegalMoveError` and changes nothing.

        Args:
            move: A legal `Move`, or text such as "GB" or "green to blue".

        Example:
            >>> game = vn.Game.new(seed=17)
            >>> print(game.play("blue to yellow"))
            Blue to yellow moves ...
        """
        result = self.preview(move)
        self._history.append(result)
        self._stand_at(result.after)
        return result

    def undo(self) -> MoveResult:
        """Take back the last move, and return its result."""
        if not self._history:
            raise VenablesError("There is no move to undo: the game is at its start.")
        self._stand_at(self._history[-1].before)
        note_rewind(self, len(self._history) - 1)
        return self._history.pop()

    def copy(self) -> Game:
        """An independent game with the same history."""
        twin = Game(self._start, rules=self._rules)
        twin._history, twin._position, twin._legal = self._history.copy(), self._position, self._legal
        return set_seating(twin, seating_of(self))

    __copy__ = copy

    def save(self, path: PathLike) -> None:
        """Write the game as JSON, with any seats, for `load`. A failed save leaves the old file whole.

        Args:
            path: The file to write. One that exists is replaced.

        Example:
            >>> vn.Game.new(seed=17).save("game.json")
        """
        write_json(path, content_of(self))

    def __repr__(self) -> str:
        return f"<Game at {self.position}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from venables.classic.drawing.style import Style  # only a notebook needs the drawing code
        from venables.classic.drawing.table import seated_table
        from venables.common.drawing.svg import scene_bundle

        last = self._history[-1] if self._history else None
        table = seated_table(self.position, self._rules, Style(), seating_of(self), last)
        return scene_bundle(table.scene(), repr(self))


def load(path: PathLike) -> Game:
    """The game that `Game.save` wrote. Every move is played again, and so checked.

    Args:
        path: The JSON file.

    Example:
        >>> vn.Game.new(seed=17).save("game.json")
        >>> vn.load("game.json").position == vn.Game.new(seed=17).position
        True
    """
    return read_json(path, game_from)


def content_of(game: Game) -> JsonTable:
    """What `Game.save` writes, as plain data."""
    check_length(len(game.history), MAX_STORED_MOVES, "moves")
    turns = [" ".join(result.move for result in turn) for turn in split_turns(game.history)]
    seats = seating_content(seating_of(game))
    return FORMAT.content(rules=asdict(game.rules), start=str(game.start), **seats, turns=turns)


def game_from(content: object) -> Game:
    """The game that `content_of` gave, checked as a file is."""
    record = FORMAT.checked(content)
    turns = record["turns"]
    if not isinstance(turns, list) or not all(isinstance(turn, str) for turn in turns):
        raise VenablesError(f'turns must be a list such as ["GB BB", "RG"], not {checks.shown(turns)}.')
    moves = " ".join(turns).split()
    check_length(len(moves), MAX_STORED_MOVES, "moves")
    sides = [side.value for side in Side]
    seating = seating_from(record, sides, sides, SHIELD_NAMES)
    rules = rules_from_table(Rules, record["rules"])
    game = replayed(Game(checks.instance("start", record["start"], str), rules=rules), moves)
    return set_seating(game, seating and seating.rewound(len(moves)))


def as_game(subject: object, rules: Rules | None = None) -> Game:
    """A game of the caller's own, from a game, a position or a position's line."""
    if not isinstance(subject, Game | Position | str):
        raise VenablesError(f"Expected a Game, a Position or its line, not {checks.shown(subject)}.")
    if not isinstance(subject, Game):
        return Game(subject, rules=rules)
    if rules is not None and rules != subject.rules:
        raise VenablesError(f"This game has its own rules, {subject.rules}. Leave out rules=.")
    return subject.copy()


def opened_at(start: object, rules: Rules | None) -> Game:
    """A game in its first turn, at the position of whatever `start=` gives."""
    given = as_game(start, rules)
    return Game(rulebook.as_opening(given.position, given.rules), rules=given.rules)


def replayed(game: Game, moves: Iterable[Move | str]) -> Game:
    """The game, with the moves played. An error says which move was at fault."""
    for number, move in enumerate(moves, start=1):
        with located(f"Move {number}"):
            game.play(move)
    return game


def first_moves(game: Game, count: int) -> Game:
    """A copy of the game as it stood after so many moves."""
    earlier = game.copy()
    if count < len(earlier._history):
        earlier._stand_at(earlier._history[count].before)
        del earlier._history[count:]
        note_rewind(earlier, count)
    return earlier


def split_turns(history: Sequence[MoveResult]) -> list[list[MoveResult]]:
    """The moves, grouped by turn. The last turn may be incomplete."""
    turns: list[list[MoveResult]] = []
    for result in history:
        if not turns or turns[-1][-1].ends_turn:
            turns.append([])
        turns[-1].append(result)
    return turns


def turn_ends(game: Game) -> list[int]:
    """How many moves have been made after each turn, from turn 0."""
    return [0, *accumulate(map(len, split_turns(game.history)))]
