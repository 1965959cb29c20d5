"""Venables, as the code that serves both games sees it."""

from collections.abc import Sequence

from venables.classic.engine.game import FORMAT, Game, content_of, game_from, split_turns
from venables.classic.engine.sides import SIDES
from venables.common.game_kind import Step


class ClassicKind:
    name, title = "venables", "Venables"
    game_type, record_format = Game, FORMAT
    content_of, game_from = staticmethod(content_of), staticmethod(game_from)

    def sides(self, game: Game) -> Sequence[str]:
        return SIDES

    def opening(self, game: Game) -> object:
        return game.start, game.rules

    def steps(self, game: Game) -> list[Step]:
        turns = enumerate(split_turns(game.history), start=1)
        return [Step(number, result.side, result.move) for number, turn in turns for result in turn]

    def step_count(self, game: Game) -> int:
        return len(game.history)

    def rewind(self, game: Game, steps: int) -> None:
        for _ in game.history[steps:]:
            game.undo()

    def winner(self, game: Game) -> str | None:
        return game.outcome.result if game.outcome and game.outcome.result != "draw" else None
