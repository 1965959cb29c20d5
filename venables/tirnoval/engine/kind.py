"""Tirnoval, as the code that serves both games sees it."""

from collections.abc import Sequence

from venables.common.game_kind import Step
from venables.tirnoval.engine.game import Game, content_of, course_of, game_from, rewind
from venables.tirnoval.engine.record import FORMAT


class TirnovalKind:
    name, title = "tirnoval", "Tirnoval"
    game_type, record_format = Game, FORMAT
    content_of, game_from, rewind = staticmethod(content_of), staticmethod(game_from), staticmethod(rewind)

    def sides(self, game: Game) -> Sequence[str]:
        return game.colors

    def opening(self, game: Game) -> object:
        course = course_of(game)
        return game.colors, game.rules, game.board, course.setup, course.seed, course.number

    def steps(self, game: Game) -> list[Step]:
        return [
            Step(step.before.turns + 1, step.before.colors[step.before.seat], step.choice, not step.asked)
            for step in course_of(game).steps
        ]

    def step_count(self, game: Game) -> int:
        return len(course_of(game).steps)

    def winner(self, game: Game) -> str | None:
        """Solitaire has no rival to win against."""
        return game.outcome.winner if game.outcome and len(game.colors) > 1 else None
