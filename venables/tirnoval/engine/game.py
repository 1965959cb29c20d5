"""A game of Tirnoval: its decisions, one after another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from venables.common import checks
from venables.common.files.formats import read_json, write_json
from venables.common.files.paths import PathLike
from venables.common.options import refuse_overrides
from venables.common.plain_data import JsonTable
from venables.common.runs import seeds
from venables.common.seats import Seated, Seating, note_rewind, seating_of, set_seating
from venables.errors import IllegalMoveError, VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import NAMES, Board, parse_tile, tiles_in
from venables.tirnoval.engine.choices import Choice, Decision, decision_of, inward
from venables.tirnoval.engine.course import Course, PlayedPhase, new_course, roll_of
from venables.tirnoval.engine.position import Position, position_of
from venables.tirnoval.engine.record import from_record, to_record
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.engine.state import FACES, Outcome, State

DEFAULT: Any = type("Default", (), {"__repr__": lambda _: "default"})()
_TURN_KINDS = ("supply", "defense", "roll", "remove", "trade", "token", "carry")


@dataclass(frozen=True, repr=False)
class TurnResult:
    """One turn. `str()` tells what happened.

    Args:
        color: The player whose turn it was.
        choices: What was chosen in each of its phases, by the kind of `Decision`.
        story: The turn in plain words.

    Example:
        >>> turn = tirnoval.Game(2, seed=1).play("1E", roll=6)
        >>> turn.color, turn.choices["target"], turn.captured
        ('green', '1E', True)
    """

    color: str
    choices: dict[str, Choice]
    story: str

    @property
    def captured(self) -> bool:
        """Whether the attack took its target."""
        return "carry" in self.choices

    def __str__(self) -> str:
        return self.story

    def __repr__(self) -> str:
        return f"<{self.story}>"


class Game(Seated):
    """A game of Tirnoval. As a cell's last line it shows the board.

    Args:
        players: One to five colors, or their number. Play goes clockwise from the first.
        rules: The options to play with; none by default.
        board: A layout of your own, from `Board.load`.
        seed: Decides the dice.
        dice: "seeded", or "hand" to give every roll yourself.
        marbles: For a constructed position, the marbles on some tiles, such as `{"2N": "GG"}`.
        tokens: For a constructed position, where tokens stand, such as `{"green": "2N"}`.

    Example:
        >>> game = tirnoval.Game(["green", "blue"], seed=1)
        >>> game.targets()
        ('1D', '1E')
        >>> game.play("1E") == game.undo()
        True
    """

    def __init__(
        self,
        players: int | str | Sequence[str] = 2,
        *,
        rules: Rules | None = None,
        board: Board | None = None,
        seed: int | None = None,
        dice: str = "seeded",
        marbles: Mapping[str, str] | None = None,
        tokens: Mapping[str, str] | None = None,
    ) -> None:
        refuse_overrides(type(self), Game)
        super().__init__()
        self._course = new_course(players, rules, board, seed, dice, marbles, tokens)

    @classmethod
    def new(cls, players: int | str | Sequence[str] = 2, **options: Any) -> Game:
        """The same as `Game(...)`.

        Args:
            players: One to five colors, or their number. Play goes clockwise from the first.
            options: Any other argument of `Game`.

        Example:
            >>> tirnoval.Game.new(2, seed=1).colors
            ('green', 'red')
        """
        return cls(players, **options)

    @property
    def colors(self) -> tuple[str, ...]:
        """The players, in the order of play."""
        return self._state.colors

    @property
    def rules(self) -> Rules:
        """The options that are being played with."""
        return self._state.rules

    @property
    def board(self) -> Board:
        """The layout of notches."""
        return self._state.board

    @property
    def position(self) -> Position:
        """A snapshot of the table now."""
        return position_of(self._state)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._state.outcome

    @property
    def decision(self) -> Decision | None:
        """The choice that the game is waiting for; None once it is over."""
        return None if self.outcome else decision_of(self._state)

    @property
    def history(self) -> tuple[TurnResult, ...]:
        """Every turn so far. The last may be incomplete."""
        return tuple(map(_result, self._course.turns()))

    def targets(self) -> tuple[str, ...]:
        """The tiles that the player to move may attack."""
        choosing = not self.outcome and self._state.phase in ("supply", "target")
        return tuple(NAMES[tile] for tile in tiles_in(self._state.targets())) if choosing else ()

    def odds(self, tile: str, *, defended: bool = False) -> Fraction:
        """The exact chance of taking a target with the army as it is, without supply still to be drawn.

        Args:
            tile: One of `targets()`.
            defended: Suppose that a rival who may defend the tile does so, with the whole army.

        Example:
            >>> tirnoval.Game(2).odds("1D")
            Fraction(2, 3)
        """
        index, state = parse_tile(tile), self._state
        if NAMES[index] not in self.targets():
            raise IllegalMoveError(
                f"{NAMES[index]} cannot be attacked now. The targets are {self.targets()}."
            )
        recruits, resistance = state.prospects(index)
        if checks.flag("defended", defended) and (defender := state.possible_defender(index)) is not None:
            resistance += state.army(defender) + 1  # the token resists too
        return Fraction(state.winning_rolls(resistance, state.army(state.seat) + recruits), FACES)

    def decide(self, choice: Choice = DEFAULT) -> str:
        """Answer the current decision, and tell what followed. For a roll, the default is to roll.

        Args:
            choice: One of `decision.options`. Leave it out for the default.

        Example:
            >>> game = tirnoval.Game(2, seed=1)
            >>> game.decide("1E")
            'Green attacks 1E and recruits 1 marble.'
            >>> game.decision.kind
            'roll'
        """
        state, before = self._state, len(self._course.steps)
        if state.outcome:
            raise IllegalMoveError(f"The game is over. {state.outcome}")
        if choice is not DEFAULT:
            self._course.apply(inward(state, choice))
        elif state.phase == "roll":
            if self._course.by_hand:
                raise VenablesError("The dice are rolled by hand in this game. Give the roll, 1 to 6.")
            self._course.apply(roll_of(self._course.stream(seeds.DICE), state))
        elif state.phase == "target":
            raise VenablesError(f"A target has no default. Choose from {', '.join(self.targets())}.")
        else:
            self._course.apply(turn.default(state))
        self._course.skip_forced()
        return " ".join(step.told for step in self._course.steps[before:] if step.told)

    def play(self, target: str | None = None, **choices: Choice) -> TurnResult:
        """Play a whole turn, or the rest of one. A mistake raises, and changes nothing.

        Args:
            target: The tile to attack. Leave it out to finish a turn that has one.
            choices: Any of supply, defense, roll, remove, trade, token and carry; see `Decision`.
                The others take their defaults. One that the turn never comes to is ignored.

        Example:
            >>> game = tirnoval.Game(2, seed=1)
            >>> print(game.play("1E", roll=6, carry=0))
            Green attacks 1E ... Green advances with 0 marbles.
        """
        checks.keys(choices, _TURN_KINDS)
        if target is not None:
            if not self.outcome and self._state.phase not in ("supply", "target"):
                raise IllegalMoveError("This turn has its target already. Finish it with play(), or undo().")
            choices["target"] = target
        began, number = len(self._course.steps), self._state.turns
        try:
            self.decide(choices.get(self._state.phase, DEFAULT))
            while self._state.turns == number:
                self.decide(choices.get(self._state.phase, DEFAULT))
            for step in self._course.steps[began:]:
                if step.before.turns == number and step.before.phase in choices and not step.asked:
                    inward(step.before, choices[step.before.phase])
        except VenablesError:
            self._course.rewind(began)
            raise
        return _result(self._course.steps_of_turn(number))

    def undo(self) -> TurnResult:
        """Take back the turn in progress, or else the last one. The dice will fall as they did."""
        last = next((step for step in reversed(self._course.steps) if step.asked), None)
        if last is None:
            raise VenablesError("There is no turn to undo: the game is at its start.")
        undone = _result(self._course.steps_of_turn(last.before.turns))
        rewind(self, self._course.steps_before_turn(last.before.turns))
        return undone

    def copy(self, *, seed: int | None = None) -> Game:
        """An independent game with the same history.

        Args:
            seed: Makes the copy's dice fall differently from here on.

        Example:
            >>> game = tirnoval.Game(2, seed=1)
            >>> turn = game.copy(seed=2).play("1E")
            >>> game.history
            ()
        """
        seed = self._course.seed if seed is None else seeds.resolve(seed)
        return _game_of(replace(self._course, seed=seed, steps=self._course.steps.copy()), seating_of(self))

    __copy__ = copy

    def save(self, path: PathLike) -> None:
        """Write the game as JSON, with any seats, for `load`. A failed save leaves the old file whole.

        Args:
            path: The file to write. One that exists is replaced.

        Example:
            >>> tirnoval.Game(2, seed=1).save("game.json")
        """
        write_json(path, content_of(self))

    @property
    def _state(self) -> State:
        return self._course.state

    def __repr__(self) -> str:
        state = self.outcome or f"{self._state.name(self._state.seat)} to move."
        return f"<Tirnoval after {self._state.turns} turns. {state}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from venables.common.drawing.svg import scene_bundle  # only a notebook needs the drawing code
        from venables.tirnoval.drawing.board import board_scene

        return scene_bundle(board_scene(self._state), repr(self))


def load(path: PathLike) -> Game:
    """The game that `Game.save` wrote. Every choice is played again, and so checked.

    Args:
        path: The JSON file.

    Example:
        >>> tirnoval.Game(3, seed=1).save("game.json")
        >>> tirnoval.load("game.json").colors
        ('green', 'red', 'yellow')
    """
    return read_json(path, game_from)


def content_of(game: Game) -> JsonTable:
    """What `Game.save` writes, as plain data."""
    return to_record(course_of(game), seating_of(game))


def game_from(content: object) -> Game:
    """The game that `content_of` gave, checked as a file is."""
    return _game_of(*from_record(content))


def _game_of(course: Course, seating: Seating | None) -> Game:
    game = Game.__new__(Game)
    game._course = course
    return set_seating(game, seating)


def course_of(game: Game) -> Course:
    return game._course


def rewind(game: Game, steps: int) -> None:
    """Take back all but so many steps."""
    if steps < len(game._course.steps):
        game._course.rewind(steps)
        note_rewind(game, steps)


def _result(steps: list[PlayedPhase]) -> TurnResult:
    state = steps[0].before
    story = " ".join(step.told for step in steps if step.told)
    return TurnResult(state.colors[state.seat], {step.before.phase: step.choice for step in steps}, story)
