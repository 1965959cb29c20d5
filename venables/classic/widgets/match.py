"""A match of Venables: how its games are counted and taken back, and how the next is set up."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from venables.classic.engine.game import Game, load
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import opposite, sides_of, two_people, with_person_on_left
from venables.classic.engine.sides import Side
from venables.classic.players.lookup import ROSTER
from venables.common.runs.players import Roster
from venables.common.seats import Match, Seating, set_seating
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import button, join, select
from venables.common.widgets.rule_picker import RulePicker

LEFT_SEAT, RIGHT_SEAT = 0, 1


class ClassicMatch:
    """Its `seed` serves a game that brings none."""

    roster: Roster[Any, Any] = ROSTER
    file_name = "game.json"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def seed_of(self, match: Match) -> int:
        return self._seed if match.seed is None else match.seed

    def load(self, path: Path) -> Game:
        return load(path)

    def people_for(self, game: Game) -> Seating:
        return two_people()

    def arranged(self, answer: Seating) -> Seating:
        match = answer.match or Match()
        return replace(with_person_on_left(answer), match=replace(match, seed=self.seed_of(match)))

    def steps_in(self, game: Game) -> int:
        return len(game.history)

    def undo_stop(self, game: Game, seating: Seating, floor: int) -> int | None:
        """The latest move of a person's side, or with computers alone, the latest of all."""
        history, watched = game.history, not seating.has_person
        latest_first = reversed(range(floor, len(history)))
        return next((n for n in latest_first if watched or not seating.at(history[n].side).player), None)

    def rewind(self, game: Game, steps: int) -> None:
        for _ in game.history[steps:]:
            game.undo()


def counted_seating(game: Game, seating: Seating) -> Seating:
    """With the points of this game, once it is won."""
    outcome = game.outcome
    if outcome is None or outcome.result == "draw":
        return seating
    return seating.credited(outcome.result, outcome.points, len(game.history))


class NextGame(Part):
    """Unless it is told otherwise, the rules stay and the seats swap sides. They keep their shields."""

    def __init__(self, rules: Rules) -> None:
        self.rule_picker = RulePicker(rules)
        self._left_side: Side | None = None

    def actions(self) -> Actions:
        return {**self.rule_picker.actions(), "side": self._choose_side}

    def _choose_side(self, side: str) -> None:
        self._left_side = Side(side)

    def _next_left_side(self, seating: Seating) -> Side:
        return self._left_side or sides_of(seating)[RIGHT_SEAT]

    def deal(self, counted: Seating, number: int, seed: int) -> Game:
        """The seed's opening for the game after game `number`."""
        seats, waiting, rules = counted.seats, counted.waiting, self.rule_picker.rules
        if self._next_left_side(counted) != seats[LEFT_SEAT].side:
            seats, waiting = opposite(seats), opposite(waiting)
        game = Game(deal(seed, number, rules), rules=rules)
        return set_seating(game, Seating(seats, Match(number + 1, seed), waiting=waiting))

    def render(self, seating: Seating) -> Markup:
        label, sides = f"{seating.seats[LEFT_SEAT].shield} goes", {side.value: side.value for side in Side}
        return join(
            select(label, "side", sides, self._next_left_side(seating)), button("Start", "new", primary=True)
        )
