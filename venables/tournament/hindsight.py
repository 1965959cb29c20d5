"""A player's worst turn in a few of its games, by each game's own review."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from venables.classic.drawing.marks import line_marks
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine import game as classic
from venables.classic.engine.sides import SIDES
from venables.classic.players.review import judge
from venables.common.drawing.scene import Scene
from venables.tirnoval.drawing.board import board_scene
from venables.tirnoval.engine import game as tirnoval
from venables.tirnoval.players.review import attack_steps, review_attack

# A quick look at a few turns, since a class has many players.
REVIEW_NODES, MOST_TURNS = 10_000, 24
# With fewer, the review would first solve the whole board.
_FEWEST_PIECES = 4
_MOVES_SHOWN = 40


class Slip(NamedTuple):
    """A turn of the game in this `row`, and how much it `lost`."""

    lost: float
    row: int
    words: str
    scene: Scene


def worst_turn(games: Iterable[tuple[int, Any, int]]) -> Slip | None:
    """Of games that are each given as a row's number, the game, and the player's seat."""
    looks = (
        slip
        for row, game, seat in games
        for slip in (_turns if isinstance(game, classic.Game) else _attacks)(row, game, seat)
    )
    return max(filter(None, islice(looks, MOST_TURNS)), key=lambda slip: slip.lost, default=None)


def _turns(row: int, game: classic.Game, seat: int) -> Iterator[Slip | None]:
    for number, turn in enumerate(classic.split_turns(game.history), start=1):
        start = turn[0].before
        if start.to_move != SIDES[seat] or sum(map(len, start.pieces)) < _FEWEST_PIECES:
            continue
        judged = judge(turn, game.rules, REVIEW_NODES)
        if not judged.better:
            yield None
            continue
        table = Table(start, game.rules, Style())
        table.on_board(
            line_marks(classic.replayed(classic.Game(start, rules=game.rules), judged.better).history)
        )
        played = (
            " ".join(result.move for result in turn) if len(turn) <= _MOVES_SHOWN else f"{len(turn)} moves"
        )
        words = (
            f"In turn {number} it played {played}, and its chances fell from {judged.before:.0%} to "
            f"{judged.after:.0%}. The board shows where a better line leads: {' '.join(judged.better)}."
        )
        yield Slip(judged.lost, row, words, table.scene())


def _attacks(row: int, game: tirnoval.Game, seat: int) -> Iterator[Slip | None]:
    course = tirnoval.course_of(game)
    for step in attack_steps(course):
        state = course.steps[step].before
        if state.seat == seat:
            attack = review_attack(course, step)
            words = (
                f"In turn {state.turns + 1}, as {attack.color}, it attacked {attack.tile}. The way through "
                f"{attack.best_tile} looks about {attack.turns_lost:.1f} turns shorter."
            )
            yield Slip(attack.turns_lost, row, words, board_scene(state)) if attack.is_detour else None
