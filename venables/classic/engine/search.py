"""The best ways to end a turn, for hints, exercises and puzzles. It needs no compiling."""

from collections.abc import Iterable
from dataclasses import dataclass

from venables.classic.engine.game import Game, replayed
from venables.classic.engine.game_end import game_end
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import Line, Lines
from venables.classic.engine.position import Position, squares_of
from venables.classic.engine.result import TURN_GOES_ON


@dataclass(frozen=True)
class Turn:
    """A way to play out the turn: its moves, the pieces it removes, and the position it leaves."""

    moves: tuple[Move, ...]
    captures: int
    sacrifices: int
    position: Position

    def __repr__(self) -> str:
        return f"<Turn {' '.join(self.moves)}: captures {self.captures}, sacrifices {self.sacrifices}>"


class TurnSearch(Lines):
    """The lines of a game's present turn."""

    def __init__(self, game: Game, nodes: int, depth: int | None = None) -> None:
        super().__init__(game.position, game.rules, nodes, depth)


def worth(own: int, enemies: int, min_pieces: int) -> tuple[int, int]:
    """A win is best, a loss is worst, and then the lead in pieces counts. A draw is a lead of none."""
    end = game_end(own, enemies, min_pieces)
    return (end == "win") - (end == "loss"), 0 if end == "draw" else own - enemies


def ranked(game: Game, lines: Iterable[Line], count: int) -> list[Turn]:
    """The best of the lines that end the turn. They must come shortest first, as `TurnSearch` gives them."""
    own, enemies = len(game.position.trails), len(game.position.pieces.of(game.position.to_move.other))
    shortest: dict[object, Line] = {}
    for line in lines:
        if line.effect.reason not in TURN_GOES_ON:
            shortest.setdefault(squares_of(line.effect.trails), line)
    best_first = sorted(
        shortest.values(),
        key=lambda line: worth(
            len(line.effect.trails), enemies - len(line.effect.captured), game.rules.min_pieces
        ),
        reverse=True,
    )
    return [
        Turn(moves, len(effect.captured), own - len(effect.trails), replayed(game.copy(), moves).position)
        for moves, effect in best_first[:count]
    ]
