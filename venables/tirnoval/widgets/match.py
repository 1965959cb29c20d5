"""A match of Tirnoval: how its games are counted and taken back."""

from collections.abc import Iterable
from typing import Any

from venables.common.runs.players import Roster
from venables.common.seats import Match, Seat, Seating
from venables.common.words import counted
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.kind import TirnovalKind
from venables.tirnoval.players.lookup import ROSTER


def people_at(game: Game) -> Seating:
    return Seating(tuple(map(Seat, game.colors)), Match())


class TirnovalMatch(TirnovalKind):
    roster: Roster[Any, Any] = ROSTER
    file_name = "tirnoval.json"

    def people_for(self, game: Game) -> Seating:
        return people_at(game)

    def arranged(self, answer: Seating) -> Seating:
        return answer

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
