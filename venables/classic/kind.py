"""Venables, as the code that serves both games sees it."""

from collections.abc import Iterator, Sequence

from venables.classic.engine.game import FORMAT, Game, content_of, game_from, split_turns, turn_ends
from venables.classic.engine.seats import two_people, with_person_on_left
from venables.classic.engine.sides import SIDES
from venables.classic.players.lookup import ROSTER
from venables.common.game_kind import GameStep
from venables.common.options import differences
from venables.common.runs.players import BuiltIn, Own, Roster
from venables.common.seats import Seating, seating_of


class ClassicKind:
    name, title = "venables", "Venables"
    game_type, record_format = Game, FORMAT
    file_name = "game.json"
    roster: Roster[BuiltIn, Own] = ROSTER
    content_of, game_from = staticmethod(content_of), staticmethod(game_from)

    def sides(self, game: Game) -> Sequence[str]:
        return SIDES

    def people_for(self, game: Game) -> Seating:
        return two_people()

    def arranged(self, seating: Seating) -> Seating:
        return with_person_on_left(seating)

    def opening(self, game: Game) -> object:
        return game.start, game.rules

    def steps(self, game: Game) -> list[GameStep]:
        turns = enumerate(split_turns(game.history), start=1)
        return [GameStep(number, result.side, result.move) for number, turn in turns for result in turn]

    def step_count(self, game: Game) -> int:
        return len(game.history)

    def rewind(self, game: Game, steps: int) -> None:
        for _ in game.history[steps:]:
            game.undo()

    def undo_stop(self, game: Game, seating: Seating, floor: int) -> int | None:
        """The latest move of a person's side, or with computers alone, the latest of all."""
        history, watched = game.history, not seating.has_person
        latest_first = reversed(range(floor, len(history)))
        return next((n for n in latest_first if watched or not seating.at(history[n].side).player), None)

    def winner(self, game: Game) -> str | None:
        return game.outcome.result if game.outcome and game.outcome.result != "draw" else None

    def transcript(self, game: Game) -> Iterator[str]:
        seating = seating_of(game)
        yield f"Start: {game.start}"
        if rules := differences(game.rules):
            yield rules
        ends = turn_ends(game)
        for number, turn in enumerate(split_turns(game.history), start=1):
            sacrificed = [square for result in turn for square in result.sacrificed]
            removed = {"captures": turn[-1].captured, "sacrifices": sacrificed}
            deeds = "".join(f", {verb} {' '.join(squares)}" for verb, squares in removed.items() if squares)
            first, second = map(len, turn[-1].after.pieces)
            moves = " ".join(result.move for result in turn)
            mover = f"{turn[0].side:6}"
            if seating:
                mover += f" {seating.title_for(turn[0].side, range(ends[number - 1], ends[number]))}:"
            yield f"{number:4}. {mover} {moves}{deeds} ({first} v {second})"
        yield str(game.outcome or f"Unfinished: the {game.position.to_move} side is to move.")


CLASSIC_KIND = ClassicKind()
