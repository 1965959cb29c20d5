"""A match of Tirnoval: how its games are counted and taken back."""

from collections.abc import Iterable

from venables.common.seats import Match, Seat, Seating
from venables.common.words import counted
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.kind import TIRNOVAL_KIND

people_at = TIRNOVAL_KIND.people_for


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
