"""The parts behind a board: its look, and the clicks and keys that play on it."""

from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup

from venables.classic.coach.walk import walks
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.icc import CURSOR_STEPS, Move
from venables.classic.engine.sides import Side
from venables.classic.widgets.stage import Stage
from venables.common.widgets.controller import Actions, Part, Preferences
from venables.common.widgets.controls import Appearance
from venables.common.widgets.html import join, switch


class BoardAppearance(Appearance[Style]):
    """`shows_map` is for exercises, where it lasts from one to the next."""

    def __init__(self, style: Style) -> None:
        super().__init__(style)
        self._shows_trails, self.shows_map = True, False

    def actions(self) -> Actions:
        return {**super().actions(), "trails": self._toggle_trails, "map": self._toggle_map}

    def preferences(self) -> Preferences:
        return {**super().preferences(), "trails": self._shows_trails, "map": self.shows_map}

    def _toggle_trails(self, _: str) -> None:
        self._shows_trails = not self._shows_trails

    def _toggle_map(self, _: str) -> None:
        self.shows_map = not self.shows_map

    def trails_switch(self) -> Markup:
        return switch(
            "Trails", "trails", self._shows_trails, title="Show the squares that Same Square forbids"
        )

    def all_switches(self) -> Markup:
        return join(self.trails_switch(), self.switches())

    def stage(
        self, game: Game, sides: Sequence[Side], *, playable: bool, style: Style | None = None, **options: Any
    ) -> Stage:
        """`style` stands in for its own, and the `options` are those of `Stage`."""
        return Stage(game, style or self.look, sides, playable=playable, trails=self._shows_trails, **options)


class MoveInput(Part):
    """Turns clicks and keys into legal moves. `open_game` gives the game while the person may move in it."""

    def __init__(self, open_game: Callable[[], Game | None], play: Callable[[Move], None]) -> None:
        self._open_game, self._play = open_game, play

    def actions(self) -> Actions:
        return {"move": self._click, "walk": self._walk, "step": self._press_key}

    def _click(self, value: str) -> None:
        """A click names its side, so that a late or doubled one cannot move for the opponent."""
        side, move = value.split()
        game = self._open_game()
        if game and side == game.position.to_move and move in game.legal_moves():
            self._play(Move(move))

    def _walk(self, value: str) -> None:
        """To a cell of the map, as ordinary moves. An exercise may be decided on the way."""
        side, cell = value.split()
        game = self._open_game()
        if game and side == game.position.to_move:
            for step in walks(game.position, game.rules).get(Move(cell), ()):
                if self._open_game():
                    self._play(step.move)

    def _press_key(self, value: str) -> None:
        side, direction = value.split()
        game = self._open_game()
        if game and (move := CURSOR_STEPS[game.rules.icc_wraps][game.position.cursor].get(direction)):
            self._click(f"{side} {move}")
