"""A player's mistakes in a game of Venables, for a tournament's report."""

from collections.abc import Iterator, Sequence

from venables.classic.drawing.marks import line_marks
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import SIDES
from venables.classic.players.review import judge
from venables.classic.simulation.rebuild import rebuild
from venables.common.description import Mistake
from venables.common.runs.stored import StoredRow

# A quick look, since a class has many players.
_NODES = 10_000
# With fewer, the review would first solve the whole board.
_FEWEST_PIECES = 4
_MOVES_SHOWN = 40


class ClassicReview:
    module = "vn"
    method = f"vn.review(game, nodes={_NODES})"

    def mistakes(self, row: StoredRow, seat: int) -> Iterator[Mistake | None]:
        game = rebuild(row)
        for number, turn in enumerate(split_turns(game.history), start=1):
            start = turn[0].before
            if start.to_move == SIDES[seat] and sum(map(len, start.pieces)) >= _FEWEST_PIECES:
                yield _mistake_in(turn, number, game.rules)


def _mistake_in(turn: Sequence[MoveResult], number: int, rules: Rules) -> Mistake | None:
    judged, start = judge(turn, rules, _NODES), turn[0].before
    if not judged.better:
        return None
    table = Table(start, rules, Style())
    table.on_board(line_marks(replayed(Game(start, rules=rules), judged.better).history))
    played = " ".join(result.move for result in turn) if len(turn) <= _MOVES_SHOWN else f"{len(turn)} moves"
    explanation = (
        f"In turn {number} it played {played}, and its chances fell from {judged.before:.0%} to "
        f"{judged.after:.0%}. The board shows where a better line leads: {' '.join(judged.better)}."
    )
    return Mistake(judged.lost, explanation, table.scene())
