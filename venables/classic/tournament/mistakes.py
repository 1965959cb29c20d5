"""A player's mistakes in a game of Venables, for a tournament's report."""

from collections.abc import Iterator, Sequence

from venables.classic.coach.judging import judge
from venables.classic.coach.sight import in_shifts
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import SIDES
from venables.classic.simulation.rebuild import rebuild
from venables.common.description import Mistake, Standstill, rules_argument
from venables.common.refereeing import Made
from venables.common.runs.seeds import PLAY, Stream
from venables.common.runs.stored import StoredRow
from venables.common.words import abridged

MODULE = "vn"


def mistakes(row: StoredRow, seat: int) -> Iterator[Mistake | None]:
    game = rebuild(row)
    for number, turn in enumerate(split_turns(game.history), start=1):
        if turn[0].side == SIDES[seat]:
            yield _mistake_in(turn, number, game.rules)


def standstill(row: StoredRow, steps: Sequence[Made]) -> Standstill:
    game = rebuild(row)
    # Both games of an opening have the stream of the first.
    draw = Stream(row.seed, 2 * row.opening, PLAY).at(len(game.history))
    replayed(game, map(str, steps))
    setup = f'game = vn.Game("{game.start}"{rules_argument(game.rules, MODULE)})'
    if game.moves:
        setup += f'\nfor move in "{" ".join(game.moves)}".split():\n    game.play(move)'
    scene = Table(game.position, game.rules, Style()).scene()
    return Standstill(scene, f"The position: {game.position}", setup, draw, "print(play(game.copy(), rng))")


def _mistake_in(turn: Sequence[MoveResult], number: int, rules: Rules) -> Mistake | None:
    judged = judge(turn, rules, in_shifts(), Style().shields.of(turn[0].side.other))
    if not judged.is_marked:
        return None
    start, line = (turn[-1].after, judged.reply) if judged.reply else (turn[0].before, judged.better)
    table = Table(start, rules, Style())
    table.show_turn(replayed(Game(start, rules=rules), line).history)
    played, mover = abridged([result.move for result in turn]), Style().shields.of(turn[0].side)
    explanation = (
        f"In turn {number}, as {mover}, it played {played}: {judged.named}. {judged.comment} "
        f"The board shows {'the reply' if judged.reply else 'the better line'}."
    )
    return Mistake(judged.lost, explanation, table.scene())
