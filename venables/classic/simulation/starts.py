"""Where the games of a series begin, if not at the seed's own openings."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from copy import copy
from typing import Any, Self

import numpy as np

from venables.classic.engine.game import Game, as_game, opened_at
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.kernel import layout
from venables.common.files.reading import located
from venables.common.runs.players import new_rng
from venables.common.runs.seeds import OPENING, Stream
from venables.common.runs.series import Coded
from venables.errors import VenablesError

Start = Game | Position | str
StartLike = Start | Sequence[Start] | Callable[[np.random.Generator], Start]

MAX_STARTS = 1_000_000


def _is_list(given: object) -> bool:
    """An array or a table's column counts as one."""
    return isinstance(given, list | tuple) or getattr(given, "ndim", 0) == 1


def start_of(given: Any, seed: int, opening: int) -> object:
    """What `start=` gives for one opening."""
    if callable(given):
        return given(new_rng(Stream(seed, opening, OPENING).next()))
    if not _is_list(given):
        return given
    if not len(given):
        raise VenablesError("start= needs at least one position.")
    return list(given)[opening % len(given)]


class Starts:
    """Positions under one set of rules, which the openings take in rotation."""

    def __init__(self, given: Any, rules: Rules | None, seed: int, openings: int) -> None:
        """A function is asked here, once for each of the `openings`, so that no worker has to."""
        dealt: Iterable[object] = [given]
        size, is_one = 1, False
        if callable(given):
            dealt = (start_of(given, seed, opening) for opening in range(openings))
            size = openings
        elif _is_list(given):
            dealt, size = given, len(given)
        else:
            is_one = True
        if not 0 < size <= MAX_STARTS:
            raise VenablesError(f"start= takes 1 to {MAX_STARTS:,} positions, not {size:,}.")
        self.states, self.colors = np.zeros(size, layout.STATE), np.zeros((size, 64), np.uint8)
        self.lines: list[str] = []
        self.team_size = 1
        for number, start in enumerate(dealt):
            with nullcontext() if is_one else located(f"Start {number + 1}"):
                game = self._checked(start, rules)
            self.rules = rules = game.rules
            self.states[number] = layout.new_state(game.position)[0]
            self.colors[number] = layout.colors_of(game.position.board)
            self.lines.append(str(game.position))
            self.team_size = max(self.team_size, *map(len, game.position.pieces))

    def _checked(self, start: object, rules: Rules | None) -> Game:
        if self.lines and isinstance(start, Game) and start.rules != rules:
            raise VenablesError("Its rules differ from the first start's, and one run has one set of rules.")
        return self._game_at(start, rules)

    def _game_at(self, start: object, rules: Rules | None) -> Game:
        return opened_at(start, rules)

    def for_openings(self, first: int, stop: int) -> Self:
        """A shorter rotation, which gives these openings the same positions."""
        if stop - first >= len(self.lines):
            return self
        # In a rotation of n, opening i takes place i % n.
        places = np.roll(np.arange(first, stop), first) % len(self.lines)
        part = copy(self)
        part.states, part.colors = self.states[places], self.colors[places]
        part.lines = [self.lines[place] for place in places.tolist()]
        return part

    def game(self, opening: int) -> Game:
        return Game(self.lines[opening % len(self.lines)], rules=self.rules)

    def column(self, openings: layout.Array) -> Coded:
        places: dict[str, int] = {}
        codes = np.array([places.setdefault(line, len(places)) for line in self.lines])
        return Coded(codes[openings % len(self.lines)], list(places))


class StoredStarts(Starts):
    """The lines of a table's `start` column. They say themselves whether a game is in its first turn."""

    def __init__(self, lines: object, rules: Rules) -> None:
        super().__init__(lines, rules, seed=0, openings=1)

    def _game_at(self, start: object, rules: Rules | None) -> Game:
        return as_game(start, rules)
