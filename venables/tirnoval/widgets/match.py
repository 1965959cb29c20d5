"""A match of Tirnoval: how its games are counted and taken back, and how the next is set up."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from venables.common.runs.players import Roster
from venables.common.seats import Match, Seat, Seating, set_seating
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, select, switch
from venables.common.widgets.rule_picker import RulePicker
from venables.common.widgets.seats import PERSON, Seats
from venables.common.words import counted
from venables.errors import VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import COLORS, parse_color
from venables.tirnoval.engine.game import Game, course_of, load, rewind
from venables.tirnoval.engine.rules import clockwise, listed_colors
from venables.tirnoval.players.lookup import ROSTER

# In the list for a color of the next game. No player's name begins with a dash.
_NOBODY = "-"


def people_at(game: Game) -> Seating:
    return Seating(tuple(map(Seat, game.colors)), Match())


class TirnovalMatch:
    roster: Roster[Any, Any] = ROSTER
    file_name = "tirnoval.json"

    def load(self, path: Path) -> Game:
        return load(path)

    def people_for(self, game: Game) -> Seating:
        return people_at(game)

    def arranged(self, answer: Seating) -> Seating:
        return answer

    def steps_in(self, game: Game) -> int:
        return len(course_of(game).steps)

    def undo_stop(self, game: Game, seating: Seating, floor: int) -> int | None:
        """The start of the latest turn in which a person chose, or with computers alone, of the latest.

        A real die that was rolled for a computer is taken back by itself.
        """
        watched, course = not seating.has_person, course_of(game)
        for number in reversed(range(floor, len(course.steps))):
            state = course.steps[number].before
            is_computers = seating.at(state.colors[turn.decider(state)]).player is not None
            if is_computers and state.phase == "roll" and course.by_hand:
                return number
            if course.steps[number].asked and (watched or not is_computers):
                return course.steps_before_turn(state.turns)
        return None

    def rewind(self, game: Game, steps: int) -> None:
        rewind(game, steps)


def counted_seating(game: Game, seating: Seating) -> Seating:
    """With this game's win, if it has one. Solitaire has no rival to win against."""
    outcome = game.outcome
    if outcome is None or outcome.winner is None or len(game.colors) == 1:
        return seating
    return seating.credited(outcome.winner, 1, len(course_of(game).steps))


def who_sits_where(seats: Iterable[Seat], match: Match | None) -> str:
    parts = [f"Game {match.number}"] if match and match.number > 1 else []
    for seat in seats:
        wins = f", {counted(seat.score, 'win')}" if seat.score else ""
        parts.append(f"{seat.side.capitalize()}: {seat.occupant or 'a person'}{wins}")
    return " · ".join(parts)


class NextGame(Part):
    """Unless it is told otherwise, it has the players, the rules and the dice of `game`."""

    def __init__(self, game: Game) -> None:
        self._game, self._rule_picker = game, RulePicker(game.rules)
        self._by_hand, self.opener = course_of(game).by_hand, game.colors[0]
        self._planned: dict[str, str] = {}

    def actions(self) -> Actions:
        return {
            **self._rule_picker.actions(),
            "opener": self._choose_opener,
            "next_seat *": self._choose_player,
            "real_die": self._toggle_real_die,
        }

    def _choose_opener(self, color: str) -> None:
        self.opener = parse_color(color)

    def _choose_player(self, color: str, choice: str) -> None:
        self._planned[color] = choice

    def _toggle_real_die(self, _: str) -> None:
        self._by_hand = not self._by_hand

    def _players(self, seating: Seating) -> dict[str, str]:
        """Who has each color, in the order of play."""
        players = {seat.side: seat.player or PERSON for seat in seating.seats} | self._planned
        in_order = clockwise([self.opener, *COLORS])
        return {color: players[color] for color in in_order if players.get(color, _NOBODY) != _NOBODY}

    def deal(self, scored: Seating, number: int) -> Game:
        """The game after game `number`."""
        old, players, dice = (
            course_of(self._game),
            self._players(scored),
            "hand" if self._by_hand else "seeded",
        )
        if not players:
            raise VenablesError(
                "Nobody would play. Under Setup, give at least one color of the next game a player."
            )
        game = Game(
            list(players), rules=self._rule_picker.rules, board=self._game.board, seed=old.seed, dice=dice
        )
        course_of(game).number = old.number + 1
        seating = scored.lined_up({color: players[color] or None for color in game.colors})
        return set_seating(game, replace(seating, match=Match(number + 1), earlier=()))

    def rows(self, seats: Seats[Game]) -> list[tuple[str, Markup]]:
        options, players = {_NOBODY: "nobody", **seats.options()}, self._players(seats.seating)
        next_seats = (
            select(color.capitalize(), f"next_seat {color}", options, players.get(color, _NOBODY))
            for color in listed_colors(len(COLORS))
        )
        colors = {color: color.capitalize() for color in players}
        first = select("First to move", "opener", colors, next(iter(players), ""))
        real_die = switch("I roll a real die", "real_die", self._by_hand)
        return [
            ("Next game", box("rules", *next_seats, first)),
            ("Its rules", self._rule_picker.render()),
            ("Its dice", join(real_die, button("Start", "new", primary=True))),
        ]
