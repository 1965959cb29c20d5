"""Tirnoval, as the code that serves both games sees it."""

from collections.abc import Iterator, Sequence

from venables.common.game_kind import GameStep
from venables.common.runs.players import BuiltIn, Own, Roster
from venables.common.seats import Match, Seat, Seating
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.game import Game, content_of, course_of, game_from, rewind
from venables.tirnoval.engine.record import FORMAT
from venables.tirnoval.players.lookup import ROSTER


class TirnovalKind:
    name, title = "tirnoval", "Tirnoval"
    game_type, record_format = Game, FORMAT
    file_name = "tirnoval.json"
    roster: Roster[BuiltIn, Own] = ROSTER
    content_of, game_from, rewind = staticmethod(content_of), staticmethod(game_from), staticmethod(rewind)

    def sides(self, game: Game) -> Sequence[str]:
        return game.colors

    def people_for(self, game: Game) -> Seating:
        return Seating(tuple(map(Seat, game.colors)), Match())

    def arranged(self, seating: Seating) -> Seating:
        return seating

    def opening(self, game: Game) -> object:
        course = course_of(game)
        return game.colors, game.rules, game.board, course.setup, course.seed, course.number

    def steps(self, game: Game) -> list[GameStep]:
        return [
            GameStep(step.before.turns + 1, step.before.colors[step.before.seat], step.choice, not step.asked)
            for step in course_of(game).steps
        ]

    def step_count(self, game: Game) -> int:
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

    def winner(self, game: Game) -> str | None:
        """Solitaire has no rival to win against."""
        return game.outcome.winner if game.outcome and len(game.colors) > 1 else None

    def transcript(self, game: Game) -> Iterator[str]:
        for number, played in enumerate(game.history, start=1):
            yield f"{number:4}. {played}"
        yield str(game.outcome or "Unfinished.")


TIRNOVAL_KIND = TirnovalKind()
